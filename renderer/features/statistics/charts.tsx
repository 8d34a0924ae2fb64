import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import {
  describeTargets,
  everyMonth,
  formatShare,
  type ProportionGroup,
  type Surveillance,
} from '../../../electron/domain/statistics/surveillance.ts'
import { counted, formatCount } from '../../ui/format.ts'
import { ChartPanel } from './chart-panel.tsx'

// Plain colours and `currentColor`, never the theme's variables: a saved chart has no stylesheet.
const SAMPLES = '#2f9e79'
const POSITIVES = '#d6453d'
const TICK = { fill: 'currentColor', fontSize: 12 }
const HOVER = { fill: 'currentColor', fillOpacity: 0.07 }

const TOOLTIP = {
  isAnimationActive: false,
  cursor: HOVER,
  separator: ': ',
  contentStyle: {
    background: 'var(--mantine-color-body)',
    border: '1px solid var(--app-border)',
    borderRadius: 4,
  },
  itemStyle: { color: 'var(--mantine-color-text)' },
}

const SHOWN_GROUPS = 15
const ROW_HEIGHT = 26
const NAME_LENGTH = 31

export function MonthsChart({ data, scope }: { data: Surveillance; scope: string }) {
  const months = everyMonth(data.amostras_por_mes).map(({ mes, total }) => ({
    month: formatDate(mes),
    total,
  }))
  const note =
    data.amostras_sem_mes > 0
      ? `Fora do gráfico, por não ter o mês da coleta: ${counted(data.amostras_sem_mes, 'amostra')}.`
      : undefined
  return (
    <ChartPanel
      title="Amostras por mês"
      fileName="amostras-por-mes"
      caption={['Amostras pelo mês da coleta.', note, scope].filter(Boolean).join(' ')}
      note={note}
      head={['Mês', 'Amostras']}
      rows={months.map(({ month, total }) => [month, total])}
      empty="Nenhuma amostra com data de coleta."
    >
      <ResponsiveContainer height={170}>
        <BarChart data={months} accessibilityLayer={false} margin={{ top: 8, right: 28 }}>
          <CartesianGrid vertical={false} stroke="currentColor" strokeOpacity={0.12} />
          <XAxis dataKey="month" tick={TICK} minTickGap={24} stroke="currentColor" strokeOpacity={0.4} />
          <YAxis
            tick={TICK}
            allowDecimals={false}
            tickFormatter={formatCount}
            axisLine={false}
            tickLine={false}
          />
          <Tooltip {...TOOLTIP} formatter={(total) => formatCount(Number(total))} />
          <Bar name="Amostras" dataKey="total" fill={SAMPLES} maxBarSize={40} isAnimationActive={false} />
        </BarChart>
      </ResponsiveContainer>
    </ChartPanel>
  )
}

interface PositivityChartProps {
  /** Completes 'Positivos por…'. */
  by: string
  fileName: string
  /** The name of the group of those that have none. */
  blank: string
  groups: ProportionGroup[]
  caption: string
}

export function PositivityChart({ by, fileName, blank, groups, caption }: PositivityChartProps) {
  const rows = groups.map((group) => ({
    ...group,
    name: group.nome ?? blank,
    percent: group.testados > 0 ? (100 * group.positivos) / group.testados : 0,
    figures: `${formatCount(group.positivos)}/${formatCount(group.testados)} (${formatShare(group)})`,
  }))
  const shown = rows.slice(0, SHOWN_GROUPS)
  const note =
    rows.length > shown.length
      ? `Mostrando os ${shown.length} mais testados de ${formatCount(rows.length)}.`
      : undefined
  const combined = rows.flatMap(({ name, alvos }) => (alvos ? describeTargets(name, alvos) : [])).join(' ')
  const column = { type: 'category', dataKey: 'name', interval: 0, axisLine: false, tickLine: false } as const
  const label = (text: (row: (typeof shown)[number]) => string) =>
    function Label({
      x,
      y,
      index,
      textAnchor,
    }: {
      x: number | string
      y: number | string
      index: number
      textAnchor: 'start' | 'middle' | 'end' | 'inherit'
    }) {
      const row = shown[index]
      return (
        <text x={x} y={y} dy={4} textAnchor={textAnchor} {...TICK}>
          {row && text(row)}
        </text>
      )
    }
  return (
    <ChartPanel
      title={`Positivos por ${by}`}
      fileName={fileName}
      caption={[note, combined, caption].filter(Boolean).join(' ')}
      note={note && `${note} A tabela traz todos.`}
      remark={combined}
      head={[by.charAt(0).toUpperCase() + by.slice(1), 'Positivos', 'Testados', 'Proporção', 'Inconclusivos']}
      rows={rows.map((row) => [row.name, row.positivos, row.testados, formatShare(row), row.inconclusivos])}
      empty="Nenhum teste registrado."
    >
      <ResponsiveContainer height={shown.length * ROW_HEIGHT + 34}>
        <BarChart data={shown} layout="vertical" accessibilityLayer={false} margin={{}}>
          <CartesianGrid horizontal={false} stroke="currentColor" strokeOpacity={0.12} />
          <XAxis
            type="number"
            domain={[0, shown.some(({ percent }) => percent > 0) ? 'auto' : 100]}
            tick={TICK}
            tickFormatter={(percent: number) => `${formatCount(percent)}%`}
            stroke="currentColor"
            strokeOpacity={0.4}
          />
          <YAxis
            {...column}
            width={215}
            tick={label(({ name }) =>
              name.length > NAME_LENGTH ? `${name.slice(0, NAME_LENGTH - 1)}…` : name,
            )}
          />
          <YAxis
            {...column}
            yAxisId="figures"
            orientation="right"
            width={14 + 7 * Math.max(0, ...shown.map(({ figures }) => figures.length))}
            tick={label(({ figures }) => figures)}
          />
          <Tooltip
            {...TOOLTIP}
            formatter={(percent) => formatShare({ positivos: Number(percent), testados: 100 })}
          />
          <Bar name="Positivos" dataKey="percent" fill={POSITIVES} barSize={14} isAnimationActive={false} />
        </BarChart>
      </ResponsiveContainer>
    </ChartPanel>
  )
}
