import { Box, SegmentedControl, SimpleGrid, Table } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { today } from '../../../electron/domain/parse/date.ts'
import {
  describeCombined,
  describeMarks,
  describeScope,
  originWords,
} from '../../../electron/domain/statistics/captions.ts'
import { formatNumber, type Language } from '../../../electron/domain/statistics/language.ts'
import { describeBy, DIMENSION_LABELS, nameOf } from '../../../electron/domain/statistics/names.ts'
import { type Dimension, filterOf } from '../../../electron/domain/statistics/prevalence.ts'
import {
  cellOf,
  everyMonth,
  type Positivity,
  type ProportionGroup,
  type Surveillance,
} from '../../../electron/domain/statistics/surveillance.ts'
import { formatCount } from '../../ui/format.ts'
import { Panel } from '../../ui/page.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { CountChart } from './charts.tsx'
import { EmptyPanel, FigurePanel } from './figure-panel.tsx'
import { intervalView, mapView, type Proportions, seriesView, tableOf, type View } from './figures.tsx'
import { ResultsTable } from './results-table.tsx'

const SHOWN_GROUPS = 15
const TABLE_HEIGHT = 340

/** What all of the panel's figures have in common. */
export type PanelScope = Omit<Proportions, 'by' | 'rows'>

function SamplesPanel({
  data,
  scope: { query, counted, vocabularies },
}: {
  data: Surveillance
  scope: PanelScope
}) {
  const title = 'Amostras por mês'
  if (data.amostras_por_mes.length === 0)
    return <EmptyPanel title={title}>Nenhuma amostra com data de coleta.</EmptyPanel>
  const months = (language: Language) =>
    everyMonth(data.amostras_por_mes).map(({ mes, total }) => ({
      name: nameOf({ month: mes }, 'month', vocabularies, language),
      total,
    }))
  const left = (language: Language) =>
    data.amostras_sem_mes > 0
      ? `${{ pt: 'Fora do gráfico, por não ter o mês da coleta', en: 'Not shown, for want of a month of collection' }[language]}: ${formatNumber(data.amostras_sem_mes, language)}.`
      : undefined
  function caption(language: Language): string {
    const origin = originWords(counted.captive)[language]
    const subject = {
      pt: `Amostras de ${origin}, pelo mês da coleta.`,
      en: `Samples from ${origin}, by month of collection.`,
    }
    const filter = { ...filterOf(query), detection: undefined, captive: undefined }
    return [subject[language], left(language), describeScope(filter, vocabularies, language, today())]
      .filter(Boolean)
      .join(' ')
  }
  const noun = { pt: 'Amostras', en: 'Samples' }
  const sheet = (language: Language) => ({
    head: [DIMENSION_LABELS.month[language], noun[language]],
    rows: months(language).map(({ name, total }) => [name, total]),
    caption: caption(language),
  })
  const view: View = {
    label: 'Gráfico',
    fileName: 'amostras-por-mes',
    notes: [left('pt')],
    caption,
    draw: (language, width) => (
      <CountChart
        periods={months(language)}
        axis={{ pt: 'Mês da coleta', en: 'Month of collection' }[language]}
        noun={noun[language]}
        {...{ language, width }}
      />
    ),
  }
  return (
    <FigurePanel title={title} views={[view]} table={{ fileName: view.fileName, sheet }}>
      <Box role="group" aria-label={title} tabIndex={0} mah={260} style={{ overflowY: 'auto' }}>
        <Table
          fz="sm"
          verticalSpacing={4}
          stickyHeader
          data={{
            head: ['Mês', 'Amostras'],
            body: months('pt').map(({ name, total }) => [name, formatCount(total)]),
          }}
        />
      </Box>
    </FigurePanel>
  )
}

interface ProportionsProps {
  table: Proportions
  title?: string
  views: (table: Proportions) => [View, ...View[]]
  controls?: ReactNode
}

function ProportionsPanel({
  table,
  title = `Positivos ${describeBy(table.by, 'pt')}`,
  views,
  controls,
}: ProportionsProps) {
  if (table.rows.length === 0) return <EmptyPanel title={title}>Nenhum teste registrado.</EmptyPanel>
  const combined = table.by.includes('pathogen') ? describeCombined(table.rows, table.counted, 'pt') : []
  return (
    <FigurePanel
      title={title}
      views={views(table)}
      table={tableOf(table)}
      controls={controls}
      remarks={combined}
      marks={describeMarks(table.rows, 'pt')}
    >
      <ResultsTable table={table} title={title} height={TABLE_HEIGHT} />
    </FigurePanel>
  )
}

const intervals = (table: Proportions): [View] => [intervalView(table, SHOWN_GROUPS)]

/** The years come with the panel. The months take a pass over the records, so they are read when they are asked for. */
function SeriesPanel({ years }: { years: Proportions }) {
  const [chosen, setChosen] = useState<'year' | 'month'>()
  const period = chosen ?? (years.query.year ? 'month' : 'year')
  const months = useCall(
    'records.prevalence',
    { ...years.query, by: 'month' },
    { enabled: period === 'month' },
  )
  const controls = (
    <SegmentedControl<'year' | 'month'>
      size="xs"
      aria-label="Período"
      data={[
        { value: 'year', label: 'Ano' },
        { value: 'month', label: 'Mês' },
      ]}
      value={period}
      onChange={setChosen}
    />
  )
  const title = 'Positivos no tempo'
  if (period === 'month' && !months.data)
    return (
      <Panel title={title} actions={controls}>
        <Loaded query={months} height={260}>
          {() => null}
        </Loaded>
      </Panel>
    )
  const table =
    period === 'month' && months.data ? { ...years, by: [period], rows: months.data.results } : years
  return (
    <ProportionsPanel
      {...{ table, title, controls }}
      views={() => [seriesView(table, period) ?? intervalView(table, SHOWN_GROUPS)]}
    />
  )
}

export function PanelFigures({
  data,
  positivity,
  scope,
}: {
  data: Surveillance
  positivity: Positivity
  scope: PanelScope
}) {
  function by(dimension: Dimension, groups: ProportionGroup[]): Proportions {
    const rows = groups.map((group) => ({
      [dimension]: dimension === 'year' && group.nome ? Number(group.nome) : group.nome || null,
      targets: group.alvos,
      ...cellOf(group),
    }))
    return { ...scope, by: [dimension], rows }
  }
  const states = by('uf', positivity.por_uf)
  const years = positivity.por_ano.toSorted((a, b) => (a.nome ?? 'x').localeCompare(b.nome ?? 'x'))
  return (
    <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="sm">
      <SamplesPanel data={data} scope={scope} />
      <SeriesPanel years={by('year', years)} />
      <ProportionsPanel table={by('pathogen', positivity.por_patogeno)} views={intervals} />
      <ProportionsPanel table={by('species', positivity.por_especie)} views={intervals} />
      <ProportionsPanel table={states} views={intervals} />
      <ProportionsPanel
        table={states}
        title="Mapa por UF"
        views={(table) => [{ ...mapView(table, 'proportion'), label: 'Proporção' }, mapView(table, 'effort')]}
      />
      <ProportionsPanel table={by('project', positivity.por_projeto)} views={intervals} />
    </SimpleGrid>
  )
}
