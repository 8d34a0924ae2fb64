import { Button, Group, Table, Text } from '@mantine/core'
import { IconMicroscope, IconPlus } from '@tabler/icons-react'
import { useState } from 'react'
import type { ManagedLaboratory } from '../../../electron/domain/laboratories/schemas.ts'
import { confirm } from '../../ui/confirm.tsx'
import { counted } from '../../ui/format.ts'
import { notifyError } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { RowButtons } from '../../ui/row-buttons.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { LaboratoryDialog } from './laboratory-dialog.tsx'
import { placeOf } from './laboratory-parts.tsx'

function LaboratoryRow({ laboratory, onEdit }: { laboratory: ManagedLaboratory; onEdit: () => void }) {
  const { id, laboratorio: name, contato1, contato2, contacts } = laboratory
  const remove = useAction('laboratories.remove', {
    invalidates: ['laboratories.'],
    onError: (error) => notifyError(error),
  })
  async function askToRemove() {
    const message = `"${name}" deixa de aparecer na busca de laboratórios. Os diagnósticos que o citam não mudam.`
    if (await confirm({ title: 'Excluir laboratório?', message, confirmLabel: 'Excluir', danger: true }))
      remove.mutate({ id })
  }
  return (
    <Table.Tr>
      <Table.Td>
        <Text size="sm" fw={600}>
          {name}
        </Text>
        <Text size="xs" c="dimmed">
          {[contato1, contato2, placeOf(laboratory)].filter(Boolean).join(' · ')}
        </Text>
      </Table.Td>
      <Table.Td w={120} ta="right" c="dimmed">
        {counted(contacts, 'contato')}
      </Table.Td>
      <Table.Td w={190}>
        <Group gap="xs" justify="flex-end" wrap="nowrap">
          <RowButtons name={name} onEdit={onEdit} onRemove={askToRemove} />
        </Group>
      </Table.Td>
    </Table.Tr>
  )
}

export default function LaboratoriesSection() {
  const laboratories = useCall('laboratories.managed', undefined)
  const [editing, setEditing] = useState<{ laboratory?: ManagedLaboratory } | null>(null)
  return (
    <Panel
      title="Laboratórios"
      description="Aparecem na busca de laboratórios, com os seus contatos, para qualquer pessoa, mesmo sem login."
      actions={
        <Button leftSection={<IconPlus size={16} />} onClick={() => setEditing({})}>
          Novo laboratório
        </Button>
      }
    >
      <Loaded query={laboratories}>
        {(all) =>
          all.length === 0 ? (
            <EmptyState
              icon={IconMicroscope}
              title="Nenhum laboratório cadastrado"
              description="Cadastre um por vez aqui, ou vários pela aba Laboratórios do template de importação."
            />
          ) : (
            <Table verticalSpacing="xs">
              <Table.Tbody>
                {all.map((laboratory) => (
                  <LaboratoryRow
                    key={laboratory.id}
                    laboratory={laboratory}
                    onEdit={() => setEditing({ laboratory })}
                  />
                ))}
              </Table.Tbody>
            </Table>
          )
        }
      </Loaded>
      {editing && <LaboratoryDialog laboratory={editing.laboratory} onClose={() => setEditing(null)} />}
    </Panel>
  )
}
