import { Button, Group, NumberInput, Select, SimpleGrid } from '@mantine/core'
import { IconAdjustmentsHorizontal } from '@tabler/icons-react'
import { lazy, Suspense, useState } from 'react'
import { placeKey } from '../../../electron/domain/catalogue/identifiers.ts'
import { describeFilter } from '../../../electron/domain/records/describe-filter.ts'
import { activeFilters, LINKED_FILTERS } from '../../../electron/domain/records/filter.ts'
import { STATUS_CODES, STATUSES } from '../../../electron/domain/records/status.ts'
import { describeFailure } from '../../../electron/domain/storage/failure.ts'
import { ownFilterSchema, TUBE_STATES, type TubeState } from '../../../electron/domain/tube-list/filter.ts'
import { FilterPill } from '../../ui/filter-pill.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { SearchBox } from '../records/filter-bar.tsx'
import { OptionSelect } from '../records/option-select.tsx'
import { PlaceMatches } from '../tubes/place-matches.tsx'
import type { TubeListState } from './use-tube-filter.ts'

const AdvancedFilters = lazy(() => import('../records/advanced-filters.tsx'))

const STATES = Object.keys(TUBE_STATES) as TubeState[]
const LIMITS = [
  ['min_ul', 'Mín. (μL)'],
  ['max_ul', 'Máx. (μL)'],
  ['min_mg', 'Mín. (mg)'],
  ['max_mg', 'Máx. (mg)'],
  ['min_thaws', 'Descong. mín.'],
  ['max_thaws', 'Descong. máx.'],
] as const

/** Applies on Enter or on leaving, so that 500 is not first asked for as 5 and 50. */
function Limit({
  name,
  label,
  state,
}: {
  name: (typeof LIMITS)[number][0]
  label: string
  state: TubeListState
}) {
  const [typed, setTyped] = useState<number | string | null>(null)
  const { data, error } = ownFilterSchema.shape[name].safeParse(
    typed === '' || typed === null ? undefined : typed,
  )
  function apply(): void {
    if (typed === null || error) return
    state.change({ [name]: data })
    setTyped(null)
  }
  return (
    <NumberInput
      size="xs"
      label={label}
      placeholder="Qualquer"
      decimalSeparator=","
      allowedDecimalSeparators={[',']}
      allowDecimal={!name.endsWith('thaws')}
      allowNegative={false}
      hideControls
      value={typed ?? state.filter[name] ?? ''}
      error={error?.issues[0]?.message}
      onValueChange={({ floatValue }, { source }) => String(source) === 'event' && setTyped(floatValue ?? '')}
      onBlur={apply}
      onKeyDown={(event) => event.key === 'Enter' && apply()}
    />
  )
}

export function TubeFilters({ state, busy }: { state: TubeListState; busy: boolean }) {
  const { filter, change, records } = state
  const vocabularies = useVocabularies()
  const [expanded, setExpanded] = useState(false)
  const { data: boxes } = useCall('tubes.boxes', undefined)
  const failures = useCall('storage.failures', undefined, { enabled: Boolean(filter.failure) }).data
  const failure = failures?.find(({ uuid }) => uuid === filter.failure)

  /** Those of the boxes that are within the parts chosen before. */
  function namesOf(
    part: 'freezer' | 'rack' | 'box',
    ...within: ('freezer' | 'rack')[]
  ): string[] | undefined {
    const inside = boxes?.filter((box) =>
      within.every((it) => !filter[it] || placeKey(box[it]) === placeKey(filter[it])),
    )
    return (
      inside &&
      [...new Map(inside.map((box) => [placeKey(box[part]), box[part] ?? ''])).values()].filter(Boolean)
    )
  }

  const chips = [
    ...activeFilters(records.filter)
      .filter((name) => !['search', 'filtro_responsavel', 'status'].includes(name))
      .filter((name) => !expanded || LINKED_FILTERS.includes(name))
      .map((name) => [name, describeFilter(records.filter, name, vocabularies)] as const),
    ...(filter.failure
      ? [['failure', `Falha de freezer${failure ? `: ${describeFailure(failure)}` : ''}`] as const]
      : []),
    ...(filter.tubes ? [['tubes', 'Tubos escolhidos'] as const] : []),
  ]

  return (
    <>
      <Group gap={8} role="search">
        <SearchBox
          label="Buscar tubos"
          placeholder="Buscar por espécie, código, freezer, caixa..."
          value={filter.search ?? ''}
          busy={busy}
          onSearch={(search) => change({ search })}
        />
        <Select<'minhas' | 'todas'>
          w={170}
          aria-label="Responsável pelos tubos"
          allowDeselect={false}
          data={[
            { value: 'minhas', label: 'Meus tubos' },
            { value: 'todas', label: 'Todos os tubos' },
          ]}
          value={filter.filtro_responsavel ?? 'todas'}
          onChange={(whose) => change({ filtro_responsavel: whose ?? undefined })}
        />
        <Select
          w={215}
          aria-label="Status do registro"
          placeholder="Todos os status"
          clearable
          clearButtonProps={{ 'aria-label': 'Limpar o status' }}
          data={STATUS_CODES.map((value) => ({ value, label: STATUSES[value].label }))}
          value={filter.status ?? null}
          onChange={(chosen) => change({ status: STATUS_CODES.find((code) => code === chosen) })}
        />
        <Button
          px="sm"
          variant={expanded ? 'light' : 'default'}
          aria-expanded={expanded}
          leftSection={<IconAdjustmentsHorizontal size={16} />}
          onClick={() => setExpanded(!expanded)}
        >
          Filtros dos registros
        </Button>
      </Group>
      {filter.search && <PlaceMatches search={filter.search} />}
      <Group gap="xs" align="flex-start">
        <SimpleGrid cols={4} spacing="xs" flex="6 1 560px">
          <OptionSelect
            label="Freezer"
            options={namesOf('freezer')}
            value={filter.freezer}
            onChange={(freezer) => change({ freezer, rack: undefined, box: undefined })}
          />
          <OptionSelect
            label="Rack"
            options={namesOf('rack', 'freezer')}
            value={filter.rack}
            onChange={(rack) => change({ rack, box: undefined })}
          />
          <OptionSelect
            label="Caixa"
            options={namesOf('box', 'freezer', 'rack')}
            value={filter.box}
            onChange={(box) => change({ box })}
          />
          <OptionSelect
            label="Situação"
            options={STATES.map((value) => ({ value, label: TUBE_STATES[value] }))}
            value={filter.state}
            onChange={(chosen) => change({ state: STATES.find((it) => it === chosen) })}
          />
        </SimpleGrid>
        <SimpleGrid cols={6} spacing="xs" flex="4 1 600px">
          {LIMITS.map(([name, label]) => (
            <Limit key={name} name={name} label={label} state={state} />
          ))}
        </SimpleGrid>
      </Group>
      <Suspense>{expanded && <AdvancedFilters state={records} />}</Suspense>
      {chips.length > 0 && (
        <Group gap={6} role="group" aria-label="Filtros em uso">
          {chips.map(([name, label]) => (
            <FilterPill key={name} label={label} onRemove={() => change({ [name]: undefined })} />
          ))}
        </Group>
      )}
    </>
  )
}
