import { Button } from '@mantine/core'
import { Link } from 'react-router-dom'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import { useCapability } from '../../ui/app-state.ts'
import { CorrectMenu } from '../../ui/corrections/correct-menu.tsx'
import { NEW_POOLS } from '../../ui/pool-links.ts'
import { SelectionToolbar } from '../../ui/selection-toolbar.tsx'
import { testRunLink } from '../../ui/deposit-links.ts'
import { ReportButton } from '../result-reports/report-button.tsx'
import { NEW_RUN } from '../../ui/run-links.tsx'
import { PrintMenu } from '../tubes/print-menu.tsx'
import type { Dialog } from './record-dialogs.tsx'
import type { Selection } from './use-selection.ts'

interface SelectionBarProps {
  selection: Selection
  unsampled: boolean
  /** The rows on screen. */
  listed: ListedRecord[]
  open: (dialog: Dialog) => void
}

/** What can be done to several records at once. */
export function SelectionBar({ selection: { ids, has, clear }, unsampled, listed, open }: SelectionBarProps) {
  const hasPools = useCapability('pools')
  const hasRuns = useCapability('runs')
  if (ids.length === 0) return null
  const elsewhere = ids.length - listed.filter(has).length
  return (
    <SelectionToolbar count={ids.length} elsewhere={elsewhere} onClear={clear}>
      {!unsampled && (
        <Button size="xs" component={Link} to={testRunLink(ids)}>
          Registrar corrida de testes
        </Button>
      )}
      {hasPools && !unsampled && (
        <Button size="xs" variant="default" component={Link} to={NEW_POOLS} state={{ records: ids }}>
          Montar pools
        </Button>
      )}
      {hasRuns && !unsampled && (
        <Button size="xs" variant="default" component={Link} to={NEW_RUN} state={{ record_ids: ids }}>
          Montar placa
        </Button>
      )}
      <Button
        size="xs"
        variant="default"
        onClick={() => open({ name: 'species', ...(unsampled ? { hostIds: ids } : { recordIds: ids }) })}
      >
        Corrigir espécie
      </Button>
      <CorrectMenu size="xs" ids={ids} unsampled={unsampled} />
      {!unsampled && (
        <Button
          size="xs"
          variant="default"
          onClick={() => open({ name: 'export', filter: { ids: ids.join(',') } })}
        >
          Exportar seleção
        </Button>
      )}
      {!unsampled && <ReportButton size="xs" ids={ids.join(',')} />}
      {!unsampled && <PrintMenu label="Imprimir seleção" filter={{ ids: ids.join(',') }} />}
    </SelectionToolbar>
  )
}
