import { Checkbox, MultiSelect, type MultiSelectProps } from '@mantine/core'
import { useState } from 'react'
import { fieldEntries } from '../../../electron/domain/catalogue/entities.ts'
import { labelWithUnit } from '../../../electron/domain/catalogue/format-field.ts'
import { CHOOSABLE_COLUMNS, FIXED_COLUMNS, type Kit } from '../../../electron/domain/entry/kits.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { useAction } from '../../ui/use-call.ts'

const OPTIONS = fieldEntries('host')
  .filter(([name]) => CHOOSABLE_COLUMNS.includes(name) && !FIXED_COLUMNS.includes(name))
  .map(([value, field]) => ({ value, label: labelWithUnit(field) }))

export function ColumnsInput(props: MultiSelectProps) {
  return (
    <MultiSelect
      label="Colunas da grade"
      description="Depois de ID, espécie e sexo, na ordem em que você as escolher."
      data={OPTIONS}
      searchable
      hidePickedOptions
      nothingFoundMessage="Nenhuma coluna com esse nome"
      {...props}
    />
  )
}

interface ColumnsDialogProps {
  chosen: readonly string[]
  kit?: Kit
  /** Null where the kit now holds them. */
  onChosen: (columns: string[] | null) => void
  onClose: () => void
}

export function ColumnsDialog({ chosen, kit, onChosen, onClose }: ColumnsDialogProps) {
  const [columns, setColumns] = useState([...chosen])
  const [shared, setShared] = useState(false)
  const finish = (own: string[] | null) => {
    onChosen(own)
    onClose()
  }
  const update = useAction('kits.update', { invalidates: ['kits.'], onSuccess: () => finish(null) })
  return (
    <FormDialog
      title="Colunas"
      submitLabel="Aplicar"
      pending={update.isPending}
      error={update.error}
      onSubmit={() => (kit && shared ? update.mutate({ ...kit, columns }) : finish(columns))}
      onClose={onClose}
    >
      <ColumnsInput value={columns} onChange={setColumns} />
      {kit && (
        <Checkbox
          label={`Guardar no kit "${kit.name}", para todo o grupo de trabalho`}
          checked={shared}
          onChange={(event) => setShared(event.currentTarget.checked)}
        />
      )}
    </FormDialog>
  )
}
