import { Button } from '@mantine/core'
import { IconTableExport } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { Sheet } from '../../../electron/domain/statistics/sheet.ts'
import { call } from '../../ui/call.ts'
import { TELL_PRINTED } from '../labels/tell-printed.ts'

const PAGE_SIZE = 1000

/** Every row of a paged list. */
export async function allPages<T>(
  read: (page: { page: number; page_size: number }) => Promise<{ results: T[]; count: number }>,
): Promise<T[]> {
  const rows: T[] = []
  for (let page = 1; ; page++) {
    const { results, count } = await read({ page, page_size: PAGE_SIZE })
    rows.push(...results)
    if (page * PAGE_SIZE >= count) return rows
  }
}

type Table = Omit<Sheet, 'language'>

interface Props {
  /** Of the file: lower-case letters and dashes. */
  name: string
  read(): Table | Promise<Table>
  disabled?: boolean
}

export function SaveSheetButton({ name, read, disabled }: Props) {
  const save = useMutation({
    mutationFn: async () =>
      call('records.saveTable', { name, format: 'xlsx', sheet: { language: 'pt', ...(await read()) } }),
    ...TELL_PRINTED,
  })
  return (
    <Button
      variant="default"
      leftSection={<IconTableExport size={16} />}
      disabled={disabled}
      loading={save.isPending}
      onClick={() => save.mutate()}
    >
      Salvar planilha
    </Button>
  )
}
