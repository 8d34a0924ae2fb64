import { Button, Loader, Paper, Select, SimpleGrid, Text } from '@mantine/core'
import { IconChartBar, IconRefresh } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { today } from '../../../electron/domain/parse/date.ts'
import { STATES } from '../../../electron/domain/places/states.ts'
import { pathogenChoices } from '../../../electron/domain/records/schemas.ts'
import {
  describeCombined,
  describeCounted,
  describeMarks,
  describeTargets,
  formatEstimate,
  marksOf,
  METHODS,
} from '../../../electron/domain/statistics/captions.ts'
import { filterOf, type PrevalenceQuery } from '../../../electron/domain/statistics/prevalence.ts'
import {
  cellOf,
  type Surveillance,
  type SurveillanceQuery,
} from '../../../electron/domain/statistics/surveillance.ts'
import { linkWith, PREVALENCE_PAGE } from '../../ui/filter-link.ts'
import { formatCount } from '../../ui/format.ts'
import { Page } from '../../ui/page.tsx'
import { EmptyState, ErrorState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { Facts } from '../records/field-list.tsx'
import { OptionSelect } from '../records/option-select.tsx'
import { PanelTabs, UnitControl } from './controls.tsx'
import { PanelFigures } from './panel-figures.tsx'
import { PANEL_FILTERS, useQueryState } from './use-query-state.ts'
import { useShown } from './use-shown.ts'

const UFS = STATES.map(({ uf, name }) => ({ value: uf, label: `${uf} - ${name}` }))
const FIRST_YEAR = 1900

const DETECTIONS = [
  { value: 'direct', label: 'Direta' },
  { value: 'serology', label: 'Sorologia' },
  { value: 'all', label: 'As duas, somadas' },
]

const ORIGINS = [
  { value: 'false', label: 'Vida livre' },
  { value: 'true', label: 'Cativeiro' },
  { value: 'all', label: 'As duas, somadas' },
]

/** The panel shows one kind of test and of animal at a time. */
type PanelQuery = PrevalenceQuery & Required<Pick<PrevalenceQuery, 'detection' | 'captive'>>

function asSurveillance({ unit, captive, ...filter }: PanelQuery): SurveillanceQuery {
  return {
    ...filter,
    captive: captive === 'all' ? undefined : captive,
    unit: unit === 'animal' ? 'animais' : 'testes',
  }
}

function hasTests(data: Surveillance | undefined): boolean {
  return (data?.positividade?.por_patogeno.length ?? 0) > 0
}

/** Direct detection, unless the person chose otherwise or there is only serology. */
function usePanel(given: PrevalenceQuery) {
  const usual: PanelQuery = {
    ...given,
    detection: given.detection ?? 'direct',
    captive: given.captive ?? false,
  }
  const serology: PanelQuery = { ...usual, detection: 'serology' }
  const first = useCall('records.surveillance', asSurveillance(usual), { placeholderData: keepPreviousData })
  const lacking = !given.detection && first.isSuccess && !first.isPlaceholderData && !hasTests(first.data)
  const second = useCall('records.surveillance', asSurveillance(serology), { enabled: lacking })
  const shown = useShown(usual, first.isPlaceholderData)
  return lacking && hasTests(second.data)
    ? { result: second, asked: serology, shown: serology }
    : { result: first, asked: usual, shown }
}

function Results({ data, query }: { data: Surveillance; query: PanelQuery }) {
  const vocabularies = useVocabularies()
  const { positividade } = data
  if (data.total_amostras === 0 || !positividade)
    return (
      <EmptyState
        icon={IconChartBar}
        title="Nenhuma amostra encontrada"
        description="Ajuste os filtros, ou deposite e importe registros para ver os gráficos."
      />
    )

  const { unit, detection, captive, pathogen } = query
  const targets = positividade.por_patogeno.flatMap(({ nome }) => nome ?? []).sort()
  const counted = { unit, detection, captive, targets }
  const combined =
    pathogen && positividade.alvos
      ? describeTargets(pathogen, positividade.alvos, 'pt')
      : describeCombined([], counted, 'pt', 4).join('')
  const total = cellOf(positividade.total)
  const noun = unit === 'animal' ? 'Animais' : 'Testes'
  const figures = [
    ['Amostras', formatCount(data.total_amostras)],
    [`${noun} com resultado`, formatCount(total.tested) + marksOf(total)],
    [`${noun} positivos`, formatCount(total.positive)],
    ['Proporção (IC 95%)', formatEstimate(total, 'pt')],
    [`${noun} inconclusivos`, formatCount(total.inconclusive)],
  ] as const
  return (
    <>
      <Paper component="section" aria-label="Totais" withBorder px="md" py="sm">
        <Facts
          facts={figures.map(([label, value]) => [
            label,
            <Text key={label} span fw={650} fz={18}>
              {value}
            </Text>,
          ])}
        />
        <Text size="sm" mt={6}>
          {describeCounted(counted, 'pt')}. {combined}
        </Text>
        <Text size="xs" c="dimmed" mt={6}>
          {[METHODS[unit].pt, ...describeMarks([total], 'pt')].join(' ')}
        </Text>
      </Paper>
      <PanelFigures data={data} positivity={positividade} scope={{ counted, query, vocabularies }} />
    </>
  )
}

export default function SurveillancePage() {
  const { query, change } = useQueryState(PANEL_FILTERS)
  const { data: options } = useCall('records.filterOptions', undefined)
  const { result, asked, shown } = usePanel(query)
  const thisYear = Number(today().slice(0, 4))
  const years = Array.from({ length: thisYear - FIRST_YEAR + 1 }, (_, back) => String(thisYear - back))

  const actions = (
    <>
      <PanelTabs
        open="panel"
        other={linkWith(PREVALENCE_PAGE, { ...filterOf(query), captive: query.captive, unit: query.unit })}
      />
      <UnitControl unit={query.unit} onChange={(unit) => change({ unit })} />
      <Button
        variant="default"
        leftSection={result.isFetching ? <Loader size={16} /> : <IconRefresh size={16} />}
        onClick={() => void result.refetch()}
      >
        Atualizar
      </Button>
    </>
  )

  return (
    <Page title="Painel de vigilância" actions={actions}>
      <SimpleGrid role="search" cols={{ base: 2, sm: 4, lg: 8 }} spacing="xs">
        <OptionSelect
          label="Patógeno"
          options={options && pathogenChoices(options)}
          value={query.pathogen}
          onChange={(pathogen) => change({ pathogen })}
        />
        <OptionSelect
          label="Espécie"
          options={options?.especies}
          value={query.scientific_name}
          onChange={(scientific_name) => change({ scientific_name })}
        />
        <OptionSelect label="UF" options={UFS} value={query.uf} onChange={(uf) => change({ uf })} />
        <OptionSelect
          label="Projeto"
          options={options?.projetos}
          value={query.project}
          onChange={(project) => change({ project })}
        />
        <OptionSelect
          label="Ano da coleta"
          options={years}
          value={query.year?.toString()}
          onChange={(year) => change({ year })}
        />
        <OptionSelect
          label="Amostras"
          placeholder="Todas"
          options={[{ value: 'minhas', label: 'Minhas amostras' }]}
          value={query.filtro_responsavel === 'minhas' ? 'minhas' : undefined}
          onChange={(filtro_responsavel) => change({ filtro_responsavel })}
        />
        <Select
          size="xs"
          label="Detecção"
          allowDeselect={false}
          data={DETECTIONS}
          value={asked.detection}
          onChange={(detection) => change({ detection })}
        />
        <Select
          size="xs"
          label="Origem dos animais"
          allowDeselect={false}
          data={ORIGINS}
          value={String(asked.captive)}
          onChange={(captive) => change({ captive })}
        />
      </SimpleGrid>
      {result.isError ? (
        <ErrorState error={result.error} onRetry={result.refetch} />
      ) : (
        <Loaded query={result} height={400}>
          {(data) => <Results data={data} query={shown} />}
        </Loaded>
      )}
    </Page>
  )
}
