import { Button, Group, Loader, Paper, SegmentedControl, SimpleGrid, Text } from '@mantine/core'
import { IconChartBar, IconRefresh } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { formatDate, today } from '../../../electron/domain/parse/date.ts'
import { STATES } from '../../../electron/domain/places/states.ts'
import { pathogenChoices } from '../../../electron/domain/records/schemas.ts'
import {
  describeTargets,
  formatShare,
  type Surveillance,
  type SurveillanceQuery,
  type Unit,
} from '../../../electron/domain/statistics/surveillance.ts'
import { formatCount } from '../../ui/format.ts'
import { Page } from '../../ui/page.tsx'
import { EmptyState, ErrorState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { Facts } from '../records/field-list.tsx'
import { OptionSelect } from '../records/option-select.tsx'
import { MonthsChart, PositivityChart } from './charts.tsx'

const SUPERSEDED = 'Testes substituídos por um novo teste não contam.'

const METHODS: Record<Unit, string> = {
  animais: `Conta animais: capturas da mesma espécie com a mesma anilha ou microchip, na mesma instituição, são um só, e um animal é positivo se algum teste seu for. Testados são os que têm resultado positivo ou negativo; os que só têm inconclusivos ficam fora da proporção. ${SUPERSEDED}`,
  testes: `Conta testes: cada diagnóstico vale um. Testados são os positivos e os negativos; os inconclusivos ficam fora da proporção. ${SUPERSEDED}`,
}

const GROUPINGS = [
  { key: 'por_patogeno', by: 'patógeno', fileName: 'positivos-por-patogeno', blank: 'Sem patógeno' },
  { key: 'por_especie', by: 'espécie hospedeira', fileName: 'positivos-por-especie', blank: 'Sem espécie' },
  { key: 'por_uf', by: 'UF', fileName: 'positivos-por-uf', blank: 'Sem UF' },
  { key: 'por_projeto', by: 'projeto', fileName: 'positivos-por-projeto', blank: 'Sem projeto' },
] as const

const UFS = STATES.map(({ uf, name }) => ({ value: uf, label: `${uf} - ${name}` }))
const FIRST_YEAR = 1900

function describeScope({
  pathogen,
  scientific_name,
  uf,
  project,
  year,
  filtro_responsavel,
}: SurveillanceQuery): string {
  const filters = [
    pathogen,
    scientific_name,
    uf,
    project,
    year,
    filtro_responsavel && 'apenas amostras próprias',
  ]
  return `Filtros: ${filters.filter(Boolean).join(', ') || 'nenhum'}. Fonte: BIONABIO, ${formatDate(today())}.`
}

function Charts({ data, filter }: { data: Surveillance; filter: SurveillanceQuery }) {
  const { positividade } = data
  const combined =
    filter.pathogen && positividade?.alvos && describeTargets(filter.pathogen, positividade.alvos)
  const scope = [combined, describeScope(filter)].filter(Boolean).join(' ')
  if (data.total_amostras === 0 || !positividade) {
    return (
      <EmptyState
        icon={IconChartBar}
        title="Nenhuma amostra encontrada"
        description="Ajuste os filtros, ou deposite e importe registros para ver os gráficos."
      />
    )
  }
  const { total, unidade } = positividade
  const noun = unidade === 'animais' ? 'Animais' : 'Testes'
  const figures = [
    ['Amostras', formatCount(data.total_amostras)],
    [`${noun} com resultado`, formatCount(total.testados)],
    [`${noun} positivos`, `${formatCount(total.positivos)} (${formatShare(total)})`],
    [`${noun} inconclusivos`, formatCount(total.inconclusivos)],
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
        {combined && (
          <Text size="sm" mt={6}>
            {combined}
          </Text>
        )}
        <Text size="xs" c="dimmed" mt={6}>
          {METHODS[unidade]}
        </Text>
      </Paper>
      <MonthsChart data={data} scope={scope} />
      <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="sm">
        {GROUPINGS.map(({ key, ...grouping }) => (
          <PositivityChart
            key={key}
            {...grouping}
            groups={positividade[key]}
            caption={`${METHODS[unidade]} ${scope}`}
          />
        ))}
      </SimpleGrid>
    </>
  )
}

export default function SurveillancePage() {
  const [filter, setFilter] = useState<SurveillanceQuery>({ unit: 'animais' })
  const change = (changes: Partial<SurveillanceQuery>): void => setFilter({ ...filter, ...changes })
  const { data: options } = useCall('records.filterOptions', undefined)
  const query = useCall('records.surveillance', filter, { placeholderData: keepPreviousData })
  // While the next result loads, the charts on screen keep the caption of their own filter.
  const [shownFilter, setShownFilter] = useState(filter)
  if (!query.isPlaceholderData && shownFilter !== filter) setShownFilter(filter)
  const thisYear = Number(today().slice(0, 4))
  const years = Array.from({ length: thisYear - FIRST_YEAR + 1 }, (_, back) => String(thisYear - back))

  const actions = (
    <>
      <Group gap={6}>
        <Text size="sm">Contar</Text>
        <SegmentedControl<Unit>
          aria-label="O que contar"
          data={[
            { value: 'animais', label: 'Animais' },
            { value: 'testes', label: 'Testes' },
          ]}
          value={filter.unit}
          onChange={(unit) => change({ unit })}
        />
      </Group>
      <Button
        variant="default"
        leftSection={query.isFetching ? <Loader size={16} /> : <IconRefresh size={16} />}
        onClick={() => void query.refetch()}
      >
        Atualizar
      </Button>
    </>
  )

  return (
    <Page title="Painel de vigilância" actions={actions}>
      <SimpleGrid role="search" cols={{ base: 2, sm: 3, lg: 6 }} spacing="xs">
        <OptionSelect
          label="Patógeno"
          options={options && pathogenChoices(options)}
          value={filter.pathogen}
          onChange={(pathogen) => change({ pathogen })}
        />
        <OptionSelect
          label="Espécie"
          options={options?.especies}
          value={filter.scientific_name}
          onChange={(scientific_name) => change({ scientific_name })}
        />
        <OptionSelect label="UF" options={UFS} value={filter.uf} onChange={(uf) => change({ uf })} />
        <OptionSelect
          label="Projeto"
          options={options?.projetos}
          value={filter.project}
          onChange={(project) => change({ project })}
        />
        <OptionSelect
          label="Ano da coleta"
          options={years}
          value={filter.year?.toString()}
          onChange={(year) => change({ year: year ? Number(year) : undefined })}
        />
        <OptionSelect
          label="Amostras"
          placeholder="Todas"
          options={[{ value: 'minhas', label: 'Minhas amostras' }]}
          value={filter.filtro_responsavel}
          onChange={(whose) => change({ filtro_responsavel: whose ? 'minhas' : undefined })}
        />
      </SimpleGrid>
      {query.isError ? (
        <ErrorState error={query.error} onRetry={query.refetch} />
      ) : (
        <Loaded query={query} height={400}>
          {(data) => <Charts data={data} filter={shownFilter} />}
        </Loaded>
      )}
    </Page>
  )
}
