/** The phone's first page: what the character can do, and what has just happened. */

import type { CharacterView } from "../../bridge/wire";
import { major, Story } from "../../panels/log/Story";
import { beginAction, useActions } from "../../panels/token/actions";
import { Conditions } from "../../panels/token/Conditions";
import { Torch } from "../../panels/token/Torch";
import { DiceTray } from "../../panels/tray/DiceTray";
import { view } from "../../state/table";
import { Button, classes } from "../../ui";
import { GameIcon } from "../../ui/icons";

const MOST_ENTRIES = 6;

export function Play({ me }: { me: CharacterView }) {
  const actions = useActions(me.id);
  const log = view.value?.log ?? {};
  const told = Object.keys(log)
    .sort()
    .reverse()
    .filter((id) => major(log[id].lines).length);
  return (
    <div class="phone-play">
      <ol class="stack" aria-label="Log">
        {told.slice(0, MOST_ENTRIES).map((id) => (
          <li key={id} class={classes(log[id].reverted && "reverted")}>
            <Story lines={major(log[id].lines)} />
            {log[id].reverted && <p class="hint">Reverted</p>}
          </li>
        ))}
      </ol>
      <fieldset aria-label="Actions">
        {actions.map((action) => (
          <Button key={action.key} class="tile" onClick={() => beginAction(action, me.id)}>
            <GameIcon name={action.icon} />
            {action.label}
          </Button>
        ))}
        <Torch characters={[me.id]} />
        <Conditions chosen={[me]} />
        {Boolean(view.value?.campaign.dice.length) && <DiceTray />}
      </fieldset>
    </div>
  );
}
