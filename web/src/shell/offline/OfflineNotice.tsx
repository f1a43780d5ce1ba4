import { useEffect } from "preact/hooks";
import { Button } from "../../ui";
import { acceptUpdate, dismissNews, offline } from "./state";
import "./offline.css";

const SHOWN_MS = 6000;

const WORDS = {
  offline: "Ready offline: Hextable now starts without a network.",
  update: "A new version of Hextable is ready.",
  replaced: "Hextable was updated in another tab.",
};

/** Says once that the table works offline, and offers an update without ever forcing it. */
export function OfflineNotice() {
  const now = offline.value.news;
  useEffect(() => {
    if (now !== "offline") return;
    const timer = setTimeout(dismissNews, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [now]);

  return (
    <div class="offline-news" role="status" aria-label="Offline and updates">
      {now && (
        <div class={`offline-notice surface row wrap ${now}`}>
          <span>{WORDS[now]}</span>
          {now !== "offline" && (
            <>
              <Button kind="primary" onClick={acceptUpdate}>
                Update now
              </Button>
              <Button onClick={dismissNews}>Later</Button>
            </>
          )}
        </div>
      )}
    </div>
  );
}
