// Charts drawn on the server. Places are percentages and the SVG has no viewBox, so a chart fills any width
// while its text keeps its size. A screen reader gets the title only: put the figures in a table beside it.
import type { Child } from "hono/jsx";
import type { Markup } from "./components.tsx";

const BAR_ROW_HEIGHT = 40;
const MANY_POINTS = 20;
const PLOT = { top: 22, height: 130, footer: 26 };

export interface Bar {
  readonly label: string;
  /** Zero or more. */
  readonly value: number;
  /** The value in words, such as "USD 120.00". */
  readonly shown: string;
}

export interface Series {
  readonly name: string;
  /** One for each label. The line has a gap where a value is unknown. */
  readonly values: readonly (number | null)[];
}

function percent(part: number, whole: number): string {
  return `${whole > 0 ? ((100 * part) / whole).toFixed(2) : 0}%`;
}

function Chart(props: { title: string; height: number; legend?: Child; children: Child }): Markup {
  return (
    <figure class="chart">
      <figcaption>
        <strong>{props.title}</strong>
        {props.legend}
      </figcaption>
      <svg role="img" aria-label={`Chart: ${props.title}`} width="100%" height={props.height}>
        {props.children}
      </svg>
    </figure>
  );
}

export function BarChart({ title, bars }: { title: string; bars: readonly Bar[] }): Markup {
  const largest = Math.max(...bars.map(({ value }) => value));
  return (
    <Chart title={title} height={bars.length * BAR_ROW_HEIGHT}>
      {bars.map(({ label, value, shown }, place) => (
        <g transform={`translate(0 ${place * BAR_ROW_HEIGHT})`}>
          <text y="14">{label.length > 26 ? `${label.slice(0, 25).toWellFormed()}…` : label}</text>
          <text x="100%" y="14" text-anchor="end">
            {shown}
          </text>
          <rect y="20" height="10" rx="3" width={percent(Math.max(0, value), largest)} />
        </g>
      ))}
    </Chart>
  );
}

/** Up to three series on one scale, which includes zero. They differ in dashes as well as colour. */
export function LineChart(props: {
  title: string;
  labels: readonly string[];
  series: readonly Series[];
  show?: (value: number) => string;
}): Markup {
  const { title, labels, series, show = String } = props;
  const all = series.flatMap(({ values }) => values).filter((value) => value !== null);
  const [low, high] = [Math.min(0, ...all), Math.max(1, ...all)];
  const x = (place: number): string => percent(place + 0.5, labels.length);
  const y = (value: number): number => Math.round(PLOT.top + (PLOT.height * (high - value)) / (high - low));
  const height = PLOT.top + PLOT.height + PLOT.footer;
  const legend = series.map(({ name }, place) => <span class={`key series-${place}`}>{name}</span>);
  return (
    <Chart title={title} height={height} legend={legend}>
      {[...new Set([low, 0, high])].map((value) => (
        <g class="axis">
          <line x2="100%" y1={y(value)} y2={y(value)} />
          <text y={y(value) - 7}>{show(value)}</text>
        </g>
      ))}
      <g class="axis" transform={`translate(0 ${height - 4})`}>
        <text>{labels[0]}</text>
        <text x="100%" text-anchor="end">
          {labels.length > 1 && labels.at(-1)}
        </text>
      </g>
      {series.map(({ values }, place) => (
        <g class={`series series-${place}`}>
          {values.map((value, at) => {
            if (value === null) return null;
            const before = values[at - 1] ?? null;
            return (
              <>
                {before !== null && <line x1={x(at - 1)} y1={y(before)} x2={x(at)} y2={y(value)} />}
                <circle cx={x(at)} cy={y(value)} r={labels.length > MANY_POINTS ? 1.5 : 3} />
              </>
            );
          })}
        </g>
      ))}
    </Chart>
  );
}
