import type { Estimate, Forecast, Rounds } from "../../bridge/wire";
import { Chart, percent } from "../../ui";
import { Meter } from "./Meter";

const ENDINGS = [
  { key: "party", label: "The party wins", always: true },
  { key: "foes", label: "The foes win", always: true },
  { key: "nobody", label: "Both sides fall", always: false },
  { key: "stalemate", label: "Stalemate", always: false },
] as const;
const MOST_BARS = 16;

interface Props {
  title: string;
  forecast?: Forecast;
  /** The forecast beside this one, whose rows and scale it shares. */
  other?: Forecast;
}

export function Outcome({ title, forecast, other }: Props) {
  const endings = ENDINGS.filter(({ key, always }) => always || forecast?.[key].chance || other?.[key].chance);
  const longest = Math.max(reach(forecast?.rounds), reach(other?.rounds));
  return (
    <section class="forecast-outcome" aria-label={title}>
      <div class="stack">
        <h3>{title}</h3>
        <dl>
          {endings.map(({ key, label }) => (
            <div key={key}>
              <dt>{label}</dt>
              <dd>
                <Meter share={forecast?.[key].chance ?? 0} margin={forecast?.[key].margin} tone={key} />
                {forecast ? <Chance estimate={forecast[key]} /> : <span />}
              </dd>
            </div>
          ))}
        </dl>
        {(forecast?.stalemate.chance ?? 0) > 0 && (
          <p class="hint">In a stalemate the sides cannot reach or hurt each other enough to end the fight.</p>
        )}
      </div>
      {forecast?.rounds && <Length rounds={forecast.rounds} longest={longest} />}
    </section>
  );
}

function Chance({ estimate }: { estimate: Estimate }) {
  return (
    <span>
      <strong>{percent(estimate.chance)}</strong> <span class="hint">± {Math.ceil(estimate.margin * 100)}</span>
    </span>
  );
}

/** How many rounds a chart needs to show all but the rare long fights. */
function reach(rounds?: Rounds | null): number {
  return rounds ? Math.min(rounds.shares.length, Math.ceil(rounds.high * 1.5)) : 0;
}

function Length({ rounds, longest }: { rounds: Rounds; longest: number }) {
  const step = Math.ceil(longest / MOST_BARS);
  const count = Math.ceil(longest / step);
  const bars = Array.from({ length: count }, (_, place) => {
    const from = place * step;
    const open = place === count - 1 && rounds.shares.length > from + step;
    const shares = rounds.shares.slice(from, open ? undefined : from + step);
    const typical = rounds.median > from && (open || rounds.median <= from + step);
    return {
      label: open ? `${from + 1}+` : step > 1 ? `${from + 1}-${from + step}` : `${from + 1}`,
      chance: shares.reduce((sum, share) => sum + share, 0),
      tone: typical ? ("critical" as const) : ("plain" as const),
    };
  });
  const spread = rounds.low === rounds.high ? "" : `, mostly ${rounds.low} to ${rounds.high}`;
  return (
    <Chart chart={{ label: "Rounds", summary: `About ${rounds.median}${spread}`, bars, style: "bars", of: null }} />
  );
}
