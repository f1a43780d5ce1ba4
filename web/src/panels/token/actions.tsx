import { Crown } from "lucide-preact";
import type { ActionView } from "../../bridge/wire";
import { GameIcon } from "../../icons";
import { useAnswer } from "../../state/answers";
import { begin, intent, mayRun, selection } from "../../state/focus";
import { audience } from "../../state/table";
import { Menu, MenuItem } from "../../ui";

/** What a character can do or, with null, what the GM can do for the table. */
export function useActions(character: string | null | undefined): ActionView[] {
  const by = audience.value;
  const allowed = character !== undefined && (character === null ? by === "gm" : mayRun(character));
  return useAnswer("table.actions", allowed ? { by, character } : null).answer ?? [];
}

/** Open an action's card. Whoever is already targeted stays so; the GM's own actions start from the selection. */
export function beginAction(action: ActionView, actor: string | null): void {
  const open = intent.value;
  const targets = actor === null ? selection.value : open?.actor === actor ? open.targets : [];
  begin({ action: action.key, actor, targets: targets.slice(0, action.most_targets) });
}

export function ActionItems({ actions, actor }: { actions: ActionView[]; actor: string | null }) {
  return actions.map((action) => (
    <MenuItem key={action.key} onClick={() => beginAction(action, actor)}>
      <GameIcon name={action.icon} size="1.25em" />
      {action.label}
    </MenuItem>
  ));
}

export function TableActions() {
  const actions = useActions(null);
  return (
    <Menu label="GM actions" class="quiet tile" icon={Crown} face="GM" shortcut="o" disabled={actions.length === 0}>
      <ActionItems actions={actions} actor={null} />
    </Menu>
  );
}
