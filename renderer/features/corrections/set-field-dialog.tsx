import { Autocomplete, Checkbox, Select } from '@mantine/core'
import { useState } from 'react'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { counted } from '../../ui/format.ts'
import type { Lists } from '../../ui/grid/lists.ts'
import type { GridColumn, GridRow } from '../../ui/grid/model.ts'
import { readCell } from '../../ui/grid/read-cells.ts'

interface SetFieldDialogProps {
  columns: readonly GridColumn[]
  rows: readonly GridRow[]
  lists: Lists
  onSet(rows: GridRow[]): void
  onClose(): void
}

/** Writes one text, or a blank, down a whole column. */
export function SetFieldDialog({ columns, rows, lists, onSet, onClose }: SetFieldDialogProps) {
  const [column, setColumn] = useState<GridColumn>()
  const [text, setText] = useState('')
  const [clears, setClears] = useState(false)
  const [error, setError] = useState<string>()
  const editable = columns.filter(({ readOnly }) => !readOnly)
  const options = rows[0] && column?.complete?.(text, rows[0]).options.map((option) => option.text)

  function submit() {
    if (!column?.field) return setError('Escolha o campo.')
    const read = readCell(column.field, text, lists)
    if (!clears && !read.ok) return setError(read.message)
    if (!clears && read.ok && read.value === null)
      return setError('Informe o novo valor, ou marque "Deixar em branco".')
    onSet(rows.map((row) => ({ ...row, cells: { ...row.cells, [column.key]: clears ? '' : text } })))
  }

  return (
    <FormDialog
      title={`Alterar um campo em ${counted(rows.length, 'linha')}`}
      submitLabel="Ver o que muda"
      pending={false}
      error={error}
      onSubmit={submit}
      onClose={onClose}
    >
      <Select
        label="Campo"
        searchable
        data-autofocus
        data={editable.map(({ key, label }) => ({ value: key, label }))}
        value={column?.key ?? null}
        onChange={(key) => setColumn(editable.find((each) => each.key === key))}
      />
      <Autocomplete
        label="Novo valor"
        disabled={clears}
        data={[...new Set(options)]}
        filter={(all) => all.options}
        value={text}
        onChange={setText}
      />
      <Checkbox
        label="Deixar em branco"
        checked={clears}
        onChange={(event) => setClears(event.currentTarget.checked)}
      />
    </FormDialog>
  )
}
