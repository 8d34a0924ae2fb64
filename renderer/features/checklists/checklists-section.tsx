import { Button, Table } from '@mantine/core'
import { IconFileUpload } from '@tabler/icons-react'
import { useState } from 'react'
import { CHECKLIST_KINDS } from '../../../electron/domain/checklists/schemas.ts'
import type { FileHandle } from '../../../preload/channel.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { Panel } from '../../ui/page.tsx'
import { ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { ChecklistLoader } from './checklist-loader.tsx'

export default function ChecklistsSection() {
  const [file, setFile] = useState<FileHandle | null>(null)
  const sources = useCall('checklists.sources', undefined)
  const choose = useAction('checklists.chooseFile', { onSuccess: setFile })
  if (file) return <ChecklistLoader key={file.id} file={file} onClose={() => setFile(null)} />

  return (
    <Panel
      title="Listas taxonômicas"
      description="Os nomes que as buscas de espécie e de patógeno oferecem. A lista inicial não foi revisada por especialistas: carregue listas oficiais (xlsx, csv ou tsv) para completá-la. Os registros já salvos não mudam."
      actions={
        <Button
          leftSection={<IconFileUpload size={16} />}
          loading={choose.isPending}
          onClick={() => choose.mutate()}
        >
          Escolher arquivo
        </Button>
      }
    >
      <ErrorAlert error={choose.error} />
      <Loaded query={sources}>
        {(lists) => (
          <DataTable
            aria-label="Listas carregadas"
            head={[{ label: 'Lista', w: 140 }, 'Origem', { label: 'Nomes', ta: 'right' }]}
          >
            {lists.map(({ kind, source, names }) => (
              <Table.Tr key={`${kind} ${source}`}>
                <Table.Td>{CHECKLIST_KINDS[kind]}</Table.Td>
                <Table.Td>{source ?? 'Informados em diagnósticos e importações'}</Table.Td>
                <Table.Td ta="right">{names.toLocaleString('pt-BR')}</Table.Td>
              </Table.Tr>
            ))}
          </DataTable>
        )}
      </Loaded>
    </Panel>
  )
}
