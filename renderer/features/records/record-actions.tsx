import { IconEye, IconFlask, IconMailQuestion, IconPencil, IconTrash, IconTruck } from '@tabler/icons-react'
import { fullId } from '../../../electron/domain/records/display.ts'
import type { ListedRecord } from '../../../electron/domain/records/schemas.ts'
import type { Icon } from '../../ui/feature.ts'
import classes from './records.module.css'
import { RowButton } from './row-button.tsx'

/** What can be done to a row. An action that does not apply to the list on screen is absent. */
export interface RecordActions {
  view: (record: ListedRecord) => void
  edit: (record: ListedRecord) => void
  remove: (record: ListedRecord) => void
  addSample?: (record: ListedRecord) => void
  requestInfo?: (record: ListedRecord) => void
  requestSample?: (record: ListedRecord) => void
}

const BUTTONS: { action: keyof RecordActions; label: string; icon: Icon; for?: 'owner' | 'others' }[] = [
  { action: 'view', label: 'Ver detalhes', icon: IconEye },
  { action: 'edit', label: 'Editar', icon: IconPencil, for: 'owner' },
  { action: 'addSample', label: 'Adicionar amostra', icon: IconFlask, for: 'owner' },
  { action: 'remove', label: 'Remover', icon: IconTrash, for: 'owner' },
  { action: 'requestInfo', label: 'Solicitar informações', icon: IconMailQuestion, for: 'others' },
  { action: 'requestSample', label: 'Solicitar amostras', icon: IconTruck, for: 'others' },
]

export function ActionButtons({ record, actions }: { record: ListedRecord; actions: RecordActions }) {
  const offered = record.origin_lab ? { ...actions, addSample: undefined } : actions
  const excluded = record.is_owner ? 'others' : 'owner'
  return (
    <div className={classes.buttons}>
      {BUTTONS.filter((button) => offered[button.action] && button.for !== excluded).map(
        ({ action, label, icon: Icon }) => (
          <RowButton
            key={action}
            title={label}
            danger={action === 'remove'}
            aria-label={`${label}: ${fullId(record)}`}
            onClick={() => actions[action]?.(record)}
          >
            <Icon size={17} stroke={1.7} />
          </RowButton>
        ),
      )}
    </div>
  )
}
