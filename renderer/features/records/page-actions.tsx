import { ActionIcon, Button, SegmentedControl } from '@mantine/core'
import { IconDownload, IconPlus, IconRefresh, IconUpload } from '@tabler/icons-react'
import { memo } from 'react'
import { Link } from 'react-router-dom'
import { activeFilters } from '../../../electron/domain/records/filter.ts'
import { useCapability } from '../../ui/app-state.ts'
import { CorrectMenu } from '../../ui/corrections/correct-menu.tsx'
import type { Icon } from '../../ui/feature.ts'
import { formatCount } from '../../ui/format.ts'
import { useInvalidate } from '../../ui/use-call.ts'
import type { Dialog } from './record-dialogs.tsx'
import { type ListState, type Tab, useNarrow } from './use-list-state.ts'

/** A host with no sample could meet none of these, and its tab has no field to clear them. */
const WITHOUT_SAMPLE_FILTERS = {
  status: undefined,
  material_sample: undefined,
  recorded_by: undefined,
  pathogen: undefined,
  result: undefined,
  technique: undefined,
  detection: undefined,
  has_aliquotas: undefined,
  has_diagnostico: undefined,
  tem_colecao: undefined,
  ids: undefined,
}

/** In a narrow window it is its icon alone, so that the title keeps to one line. */
function Action({ label, icon: Icon, onClick }: { label: string; icon: Icon; onClick(): void }) {
  return useNarrow() ? (
    <ActionIcon variant="default" size={36} aria-label={label} title={label} onClick={onClick}>
      <Icon size={18} />
    </ActionIcon>
  ) : (
    <Button variant="default" px="sm" leftSection={<Icon size={16} />} onClick={onClick}>
      {label}
    </Button>
  )
}

interface PageActionsProps {
  state: ListState
  /** How many hosts with no sample the filter finds. */
  unsampled: number | undefined
  open: (dialog: Dialog) => void
}

/** The tabs and buttons beside the page's title. */
export const PageActions = memo(function PageActions({ state, unsampled, open }: PageActionsProps) {
  const { filter, change } = state
  const extras = useCapability('records')
  const narrow = useNarrow()
  const invalidate = useInvalidate()
  // The tab drops these filters as it opens, so a count made with them would not be its own.
  const unsampledCount = activeFilters(filter).some((name) => name in WITHOUT_SAMPLE_FILTERS)
    ? undefined
    : unsampled

  return (
    <>
      {extras && (
        <SegmentedControl<Tab>
          mr="xs"
          aria-label="O que listar"
          data={[
            { value: 'registros', label: 'Registros' },
            {
              value: 'sem-amostra',
              label: `Hospedeiros sem amostra${unsampledCount === undefined ? '' : ` (${formatCount(unsampledCount)})`}`,
            },
            { value: 'lixeira', label: 'Lixeira' },
          ]}
          value={state.aba}
          onChange={(aba) => change({ aba, ...(aba === 'sem-amostra' && WITHOUT_SAMPLE_FILTERS) })}
        />
      )}
      <Action label="Atualizar" icon={IconRefresh} onClick={() => void invalidate('records.')} />
      {!narrow && state.aba !== 'lixeira' && (
        <CorrectMenu px="sm" filter={filter} unsampled={state.aba === 'sem-amostra'} />
      )}
      <Action label="Importar" icon={IconUpload} onClick={() => open({ name: 'import' })} />
      <Action label="Exportar" icon={IconDownload} onClick={() => open({ name: 'export' })} />
      <Button component={Link} to="/hospedeiro" leftSection={<IconPlus size={16} />}>
        Nova Amostra
      </Button>
    </>
  )
})
