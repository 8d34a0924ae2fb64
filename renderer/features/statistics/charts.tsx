import {
  Bar,
  BarChart,
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceLine,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts'
import { formatCounts, formatEstimate } from '../../../electron/domain/statistics/captions.ts'
import type { Cell } from '../../../electron/domain/statistics/cell.ts'
import { formatNumber, type Language, roundTicks } from '../../../electron/domain/statistics/language.ts'
import type { Word } from '../../../electron/domain/statistics/names.ts'
import { COLOURS, TEXT } from '../../ui/figures/figure.ts'

const GRID = { stroke: 'currentColor', strokeOpacity: 0.12 }
const AXIS = { stroke: 'currentColor', strokeOpacity: 0.6, tick: TEXT, tickMargin: 4 }
const TOOLTIP = {
  isAnimationActive: false,
  cursor: { fill: 'currentColor', fillOpacity: 0.07 },
  separator: ': ',
  contentStyle: {
    background: 'var(--mantine-color-body)',
    border: '1px solid var(--app-border)',
    borderRadius: 4,
  },
  itemStyle: { color: 'var(--mantine-color-text)' },
}

/** Wide enough for the mean letter of a name, at `TEXT`'s size. */
const LETTER = 6.4
const PROPORTION = { pt: 'Positivos (%), com IC 95%', en: 'Positive (%), with 95% CI' }

interface ChartProps {
  language: Language
  width: number
}

function below(value: string) {
  return { value, position: 'insideBottom', offset: 2, ...TEXT } as const
}

function beside(value: string) {
  return { value, angle: -90, position: 'insideLeft', offset: 10, textAnchor: 'middle', ...TEXT } as const
}

function roundAxis(ticks: number[], language: Language) {
  const domain = [0, ticks.at(-1) ?? 1]
  return {
    ...AXIS,
    type: 'number',
    interval: 0,
    ticks,
    domain,
    tickFormatter: (tick: number) => formatNumber(tick, language),
  } as const
}

function percentAxis(cells: readonly (Cell | undefined)[], language: Language) {
  return roundAxis(roundTicks(100 * Math.max(0, ...cells.map((cell) => cell?.high ?? 0)) || 100), language)
}

function plotted(cell: Cell | undefined) {
  if (!cell || cell.estimate === null || cell.low === null || cell.high === null)
    return { interval: null, percent: null }
  return { interval: [100 * cell.low, 100 * cell.high], percent: 100 * cell.estimate }
}

/** Draws the bar from `low` to `high` as a whisker, with a point at the estimate: hollow where the cell is small. */
function whiskers(cells: readonly (Cell | undefined)[], upright: boolean) {
  return function Whisker({
    x,
    y,
    width,
    height,
    originalDataIndex,
  }: {
    x: number
    y: number
    width: number
    height: number
    originalDataIndex: number
  }) {
    const cell = cells[originalDataIndex]
    if (!cell) return <g />
    const { estimate, low, high, small } = cell
    if (estimate === null || low === null || high === null) return <g />
    const along = (estimate - low) / (high - low)
    const [cx, cy] = upright ? [x + width / 2, y + height * (1 - along)] : [x + width * along, y + height / 2]
    const line = upright
      ? `M${cx} ${y}v${height}m-3 0h6M${cx - 3} ${y}h6`
      : `M${x} ${cy}h${width}m0 -3v6M${x} ${cy - 3}v6`
    return (
      <g stroke={COLOURS.blue} strokeWidth={1.4}>
        <path d={line} fill="none" />
        <circle cx={cx} cy={cy} r={3.6} fill={small ? 'white' : COLOURS.blue} />
        {upright && cell.pools && (
          <text x={cx} y={y - 4} textAnchor="middle" stroke="none" {...TEXT}>
            †
          </text>
        )}
      </g>
    )
  }
}

function wrap(words: readonly Word[], letters: number): Word[][] {
  const lines: Word[][] = []
  for (const word of words) {
    const line = lines.at(-1)
    if (line && [...line, word].map(({ text }) => text).join(' ').length <= letters) line.push(word)
    else lines.push([word])
  }
  return lines
}

interface TickProps {
  x: number | string
  y: number | string
  payload: { index: number }
}

/** A row for each group: its name, its estimate and interval, and the same in figures. */
export function IntervalChart({
  rows,
  language,
  width,
}: ChartProps & { rows: { name: Word[]; cell: Cell }[] }) {
  const cells = rows.map(({ cell }) => cell)
  const names = rows.map(({ name }) => wrap(name, (0.36 * width) / LETTER))
  const widest = (texts: string[]) => LETTER * Math.max(...texts.map((text) => text.length))
  const nameWidth = 20 + widest(names.flat().map((line) => line.map(({ text }) => text).join(' ')))
  const counts = cells.map((cell) => formatCounts(cell, language))
  const estimates = cells.map((cell) => formatEstimate(cell, language))
  const rowHeight = 9 + 13 * Math.max(...names.map((lines) => lines.length))
  const column = { type: 'category', dataKey: 'at', interval: 0, tickLine: false } as const

  function Name({ x, y, payload }: TickProps) {
    const lines = names[payload.index] ?? []
    return (
      <g>
        {lines.map((line, at) => (
          <text
            key={at}
            x={x}
            y={Number(y) + 4 + 13 * (at - (lines.length - 1) / 2)}
            textAnchor="end"
            // Without it, some drawing programs join a name's words.
            xmlSpace="preserve"
            {...TEXT}
          >
            {line.map(({ text, italic }, place) => (
              <tspan key={place} fontStyle={italic ? 'italic' : undefined}>
                {place > 0 ? ` ${text}` : text}
              </tspan>
            ))}
          </text>
        ))}
      </g>
    )
  }
  function Figures({ x, y, payload }: TickProps) {
    const [first, second] = [Number(x) + 4, Number(x) + 14 + widest(counts)]
    return (
      <g {...TEXT}>
        {payload.index === 0 && (
          <g fontWeight="bold">
            <text x={first} y={14}>
              n/N
            </text>
            <text x={second} y={14}>
              {language === 'pt' ? '% (IC 95%)' : '% (95% CI)'}
            </text>
          </g>
        )}
        <text x={first} y={Number(y) + 4}>
          {counts[payload.index]}
        </text>
        <text x={second} y={Number(y) + 4}>
          {estimates[payload.index]}
        </text>
      </g>
    )
  }

  return (
    <BarChart
      data={cells.map((cell, at) => ({ at, ...plotted(cell) }))}
      layout="vertical"
      width={width}
      height={rows.length * rowHeight + 70}
      margin={{ top: 22, bottom: 4 }}
      accessibilityLayer={false}
    >
      <CartesianGrid horizontal={false} {...GRID} />
      <XAxis {...percentAxis(cells, language)} height={44} label={below(PROPORTION[language])} />
      <YAxis {...column} {...AXIS} width={nameWidth} tick={Name} />
      <YAxis
        {...column}
        yAxisId="figures"
        orientation="right"
        axisLine={false}
        width={34 + widest(counts) + Math.max(70, widest(estimates))}
        tick={Figures}
      />
      <Bar dataKey="interval" shape={whiskers(cells, false)} isAnimationActive={false} />
    </BarChart>
  )
}

interface PeriodsProps<Period> extends ChartProps {
  axis: string
  periods: (Period & { name: string })[]
}

/** A period with no estimate is a gap, in the line too. Where a pool is the reason, a mark tells it from one not tested. */
export function SeriesChart({ periods, axis, language, width }: PeriodsProps<{ cell?: Cell }>) {
  const cells = periods.map(({ cell }) => cell)
  const counts = cells.map((cell) =>
    cell ? [cell.positive, cell.tested].map((count) => formatNumber(count, language)).join('/') : '—',
  )
  const longest = Math.max(...counts.map((text) => text.length), ...periods.map(({ name }) => name.length))
  const roomy = periods.length * (LETTER * longest + 8) < width - 90

  function Period({ x, y, payload }: TickProps) {
    return (
      <g textAnchor="middle" {...TEXT}>
        <text x={x} y={Number(y) + 10}>
          {periods[payload.index]?.name}
        </text>
        <text x={x} y={Number(y) + 24} fontSize={11}>
          {counts[payload.index]}
        </text>
      </g>
    )
  }
  function describe(name: unknown): string {
    const cell = periods.find((period) => period.name === name)?.cell
    return cell ? `${String(name)}: ${formatCounts(cell, language)}, ${formatEstimate(cell, language)}` : ''
  }

  return (
    <ComposedChart
      data={periods.map(({ name, cell }) => ({ name, ...plotted(cell) }))}
      width={width}
      height={260}
      margin={{ top: 18, right: 28, bottom: 4 }}
      accessibilityLayer={false}
    >
      <CartesianGrid vertical={false} {...GRID} />
      <XAxis
        dataKey="name"
        {...AXIS}
        height={roomy ? 58 : 44}
        label={below(axis)}
        {...(roomy
          ? { interval: 0, tick: Period }
          : { interval: 'equidistantPreserveStart', minTickGap: 16 })}
      />
      <YAxis {...percentAxis(cells, language)} width={58} label={beside(PROPORTION[language])} />
      <Tooltip {...TOOLTIP} cursor={false} labelFormatter={describe} itemStyle={{ display: 'none' }} />
      <Line
        dataKey="percent"
        stroke={COLOURS.blue}
        strokeOpacity={0.45}
        dot={false}
        activeDot={false}
        isAnimationActive={false}
        zIndex={200}
      />
      {periods
        .filter(({ cell }) => cell?.not_estimable)
        .map(({ name }) => (
          <ReferenceLine
            key={name}
            x={name}
            stroke="none"
            label={{ value: '†', position: 'insideBottom', ...TEXT }}
          />
        ))}
      <Bar dataKey="interval" shape={whiskers(cells, true)} isAnimationActive={false} />
    </ComposedChart>
  )
}

export function CountChart({
  periods,
  axis,
  noun,
  language,
  width,
}: PeriodsProps<{ total: number }> & { noun: string }) {
  const ticks = roundTicks(Math.max(...periods.map(({ total }) => total)), 1)
  return (
    <BarChart
      data={periods}
      width={width}
      height={260}
      margin={{ top: 18, right: 28, bottom: 4 }}
      accessibilityLayer={false}
    >
      <CartesianGrid vertical={false} {...GRID} />
      <XAxis
        dataKey="name"
        {...AXIS}
        height={44}
        interval="equidistantPreserveStart"
        minTickGap={16}
        label={below(axis)}
      />
      <YAxis
        {...roundAxis(ticks, language)}
        width={40 + LETTER * formatNumber(ticks.at(-1) ?? 0, language).length}
        label={beside(noun)}
      />
      <Tooltip {...TOOLTIP} formatter={(total) => formatNumber(Number(total), language)} />
      <Bar name={noun} dataKey="total" fill={COLOURS.blue} maxBarSize={40} isAnimationActive={false} />
    </BarChart>
  )
}
