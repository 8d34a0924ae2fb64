import { type ComboboxItem, Button, Paper, SimpleGrid, TextInput } from '@mantine/core'
import { useState } from 'react'
import { termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { DETECTION_LABELS, DETECTIONS } from '../../../electron/domain/diagnoses/detection.ts'
import { formatDate, parseDate } from '../../../electron/domain/parse/date.ts'
import { firstDayOf, lastDayOf } from '../../../electron/domain/records/period.ts'
import { OUTCOME_LABELS, OUTCOMES } from '../../../electron/domain/records/status.ts'
import { useCapability } from '../../ui/app-state.ts'
import { ErrorAlert } from '../../ui/states.tsx'
import { pathogenChoices } from '../../../electron/domain/records/schemas.ts'
import { useCall } from '../../ui/use-call.ts'
import { MunicipalitySelect, UfSelect } from '../../ui/pickers/place-fields.tsx'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { FILTER_LABELS } from '../../../electron/domain/records/describe-filter.ts'
import { OptionSelect } from './option-select.tsx'
import type { ListState } from './use-list-state.ts'

const KINDS = [...DETECTIONS, 'all'] as const

const YES_OR_NO = [
  { value: 'true', label: 'Sim' },
  { value: 'false', label: 'Não' },
]

interface DateFilterProps {
  label: string
  value: string | undefined
  error?: string
  onChange: (date: string | undefined) => void
}

/** Applies on Enter or on leaving. It takes a year or a month too. */
function DateFilter({ label, value, error, onChange }: DateFilterProps) {
  const [draft, setDraft] = useState<{ over: string | undefined; text: string; problem?: string } | null>(
    null,
  )
  const typed = draft?.over === value ? draft : null
  function apply(): void {
    if (!typed) return
    const date = typed.text.trim() ? parseDate(typed.text, { today: '9999-12-31' }) : undefined
    if (date && !date.ok) return setDraft({ ...typed, problem: date.message })
    setDraft(null)
    onChange(date?.value)
  }
  return (
    <TextInput
      size="xs"
      label={label}
      placeholder="dd/mm/aaaa"
      value={typed?.text ?? (value ? formatDate(value) : '')}
      error={typed?.problem ?? error}
      onChange={(event) => setDraft({ over: value, text: event.currentTarget.value })}
      onBlur={apply}
      onKeyDown={(event) => event.key === 'Enter' && apply()}
    />
  )
}

export default function AdvancedFilters({ state }: { state: ListState }) {
  const { filter, change } = state
  const extras = useCapability('records')
  const vocabularies = useVocabularies()
  const { data: options, error } = useCall('records.filterOptions', undefined)
  const [cleared, setCleared] = useState(0)
  const { event_date_after: after, event_date_before: before } = filter
  const records = state.aba === 'registros'

  function choice(
    name: 'scientific_name' | 'project' | 'pathogen' | 'recorded_by' | 'taxon' | 'permit',
    values?: readonly (string | ComboboxItem)[],
  ) {
    return (
      <OptionSelect
        label={FILTER_LABELS[name]}
        options={error ? [] : values}
        value={filter[name]}
        onChange={(value) => change({ [name]: value })}
      />
    )
  }
  function term(name: 'sex' | 'life_stage' | 'technique') {
    return (
      <OptionSelect
        label={FILTER_LABELS[name]}
        options={vocabularies[name].map(({ code, label }) => ({ value: code, label }))}
        value={filter[name]}
        onChange={(value) => change({ [name]: value })}
      />
    )
  }
  function flag(name: 'has_aliquotas' | 'has_diagnostico' | 'tem_colecao' | 'captive') {
    return (
      <OptionSelect
        label={FILTER_LABELS[name]}
        options={YES_OR_NO}
        value={filter[name]?.toString()}
        onChange={(value) => change({ [name]: value && value === 'true' })}
      />
    )
  }

  return (
    <Paper component="section" aria-label="Filtros avançados" withBorder p="sm">
      <ErrorAlert error={error} title="Erro ao carregar opções de filtro" mb="xs" />
      <SimpleGrid
        key={cleared}
        cols={{ base: 2, sm: 4, lg: extras ? 7 : 8 }}
        spacing="xs"
        verticalSpacing={6}
      >
        {choice('scientific_name', options?.especies)}
        {records && (
          <OptionSelect
            label={FILTER_LABELS.material_sample}
            options={options?.tiposAmostra.map((value) => ({
              value,
              label: termLabel(vocabularies.sample_type, value),
            }))}
            value={filter.material_sample}
            onChange={(material_sample) => change({ material_sample })}
          />
        )}
        <DateFilter
          label={FILTER_LABELS.event_date_after}
          value={after}
          onChange={(date) => change({ event_date_after: date && firstDayOf(date) })}
        />
        <DateFilter
          label={FILTER_LABELS.event_date_before}
          value={before}
          error={
            after && before && lastDayOf(before) < after ? 'A data final é anterior à inicial.' : undefined
          }
          onChange={(date) => change({ event_date_before: date && lastDayOf(date) })}
        />
        {extras && (
          <>
            {choice('project', options?.projetos)}
            <UfSelect
              size="xs"
              placeholder="Qualquer"
              value={filter.uf ?? ''}
              onChange={(uf) => change({ uf, municipality: undefined })}
            />
            <MunicipalitySelect
              size="xs"
              uf={filter.uf}
              value={filter.municipality ?? ''}
              onChange={(municipality) => change({ municipality })}
            />
            {choice('taxon', options?.taxons)}
            {term('sex')}
            {term('life_stage')}
            {flag('captive')}
            {choice('permit', options?.licencas)}
          </>
        )}
        {extras && records && (
          <>
            {choice('pathogen', options && pathogenChoices(options))}
            {term('technique')}
            <OptionSelect
              label={FILTER_LABELS.detection}
              options={KINDS.map((value) => ({ value, label: DETECTION_LABELS[value] }))}
              value={filter.detection}
              onChange={(value) => change({ detection: KINDS.find((kind) => kind === value) })}
            />
            <OptionSelect
              label={FILTER_LABELS.result}
              options={OUTCOMES.map((value) => ({ value, label: OUTCOME_LABELS[value] }))}
              value={filter.result}
              onChange={(value) => change({ result: OUTCOMES.find((outcome) => outcome === value) })}
            />
            {choice('recorded_by', options?.responsaveis)}
          </>
        )}
        {records && flag('has_aliquotas')}
        {records && flag('has_diagnostico')}
        {records && flag('tem_colecao')}
        <Button
          variant="default"
          size="xs"
          mt={22}
          onClick={() => {
            setCleared(cleared + 1)
            state.clearFilters()
          }}
        >
          Limpar filtros
        </Button>
      </SimpleGrid>
    </Paper>
  )
}
