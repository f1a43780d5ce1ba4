import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { followArrows } from "./arrows";
import { Button, type ButtonProps, classes, IconButton } from "./Button";
import { useKeys } from "./keys";

const MARGIN = 8;

type Trigger = Omit<ButtonProps, "children"> & {
  /** Names both the button and what it opens. */
  label: string;
  /** What the button shows. Without it, the button is its icon alone. */
  face?: ComponentChildren;
  /** A key that opens it from anywhere. */
  shortcut?: string;
};

/** A button and the small panel that it opens. The panel is rendered only while it is open. */
export function Popover({
  label,
  face,
  shortcut,
  children,
  ...button
}: Trigger & { children: ComponentChildren | ((close: () => void) => ComponentChildren) }) {
  const id = useId();
  const panel = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  useKeys(shortcut ? { [shortcut]: () => panel.current?.showPopover() } : {});

  useLayoutEffect(() => {
    const element = panel.current;
    const anchor = element?.previousElementSibling?.getBoundingClientRect();
    if (!open || !element || !anchor) return;
    const observer = new ResizeObserver(() => place(element, anchor));
    observer.observe(element);
    return () => observer.disconnect();
  }, [open]);

  const trigger = { ...button, popovertarget: id, "aria-expanded": open };
  return (
    <>
      {face ? (
        <Button aria-label={label} {...trigger}>
          {face}
        </Button>
      ) : (
        <IconButton label={label} {...trigger} />
      )}
      <div
        ref={panel}
        id={id}
        popover="auto"
        role="dialog"
        aria-label={label}
        class="popover surface"
        onBeforeToggle={(event) => setOpen(event.newState === "open")}
        onToggle={({ currentTarget }) => currentTarget.querySelector<HTMLElement>("button:enabled")?.focus()}
      >
        {open && (typeof children === "function" ? children(() => panel.current?.hidePopover()) : children)}
      </div>
    </>
  );
}

/** Under its button or over it, whichever has more room, and always inside the window. */
function place(panel: HTMLElement, anchor: DOMRect): void {
  const below = innerHeight - anchor.bottom >= anchor.top;
  const left = anchor.left + anchor.width / 2 - panel.offsetWidth / 2;
  Object.assign(panel.style, {
    left: `${Math.max(MARGIN, Math.min(left, innerWidth - panel.offsetWidth - MARGIN))}px`,
    top: below ? `${anchor.bottom + MARGIN}px` : "auto",
    bottom: below ? "auto" : `${innerHeight - anchor.top + MARGIN}px`,
    maxHeight: `${(below ? innerHeight - anchor.bottom : anchor.top) - 2 * MARGIN}px`,
  });
}

/** A popover of `MenuItem`s, with `<hr />` between groups. */
export function Menu({ children, ...trigger }: Trigger & { children: ComponentChildren }) {
  return (
    <Popover aria-haspopup="menu" {...trigger}>
      <div class="menu" role="menu" aria-label={trigger.label} onKeyDown={followArrows}>
        {children}
      </div>
    </Popover>
  );
}

export function MenuItem({ onClick, kind, ...rest }: Omit<ButtonProps, "onClick"> & { onClick(): unknown }) {
  return (
    <Button
      role="menuitem"
      class={classes("menu-item quiet", kind)}
      onClick={(event) => {
        event.currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
        onClick();
      }}
      {...rest}
    />
  );
}
