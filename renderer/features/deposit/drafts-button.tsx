import { Badge, Button, Group, Modal, Table } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconNotes } from '@tabler/icons-react'
import { useNavigate } from 'react-router-dom'
import type { ServerDraft } from '../../../electron/domain/deposit/drafts.ts'
import { toTypedForm } from '../../../electron/domain/deposit/typed-form.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { formatInstant } from '../../ui/format.ts'
import { notifyError } from '../../ui/notify.tsx'
import { EmptyState, ErrorAlert } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { editingSchema } from '../../ui/form/editing.ts'
import { useExtras } from '../../ui/form/use-extras.ts'
import { depositLink } from '../../ui/deposit-links.ts'
import { confirmDiscard } from '../../ui/form/draft-offer.tsx'
import { hostDraftTitle, newSampleSlot, NEW_HOST_SLOT } from '../../ui/form/draft-slots.ts'
import {
  dropDraft,
  keepDraft,
  useWorkstation,
  wantDraft,
  type WorkstationDraft,
} from '../../ui/form/workstation-store.ts'

interface Entry extends WorkstationDraft {
  onWorkstation: boolean
  onServer?: ServerDraft
}

function fromServer(draft: ServerDraft): Entry {
  const { entity, host_id: hostId } = draft
  const form = { ...toTypedForm(entity), ...draft.form }
  return {
    id: `${entity} ${draft.id}`,
    slot: entity === 'host' ? NEW_HOST_SLOT : newSampleSlot(hostId),
    title: entity === 'host' ? hostDraftTitle(form) : `Nova amostra de ${draft.host_label}`,
    link: depositLink({ hostId, tab: entity === 'host' ? 'hospedeiro' : 'amostragem' }),
    savedAt: draft.modified,
    data: { form, base: null },
    onWorkstation: false,
    onServer: draft,
  }
}

/** A form that is in both places is listed once, and resumed from whichever copy is the newer. */
function combine(local: WorkstationDraft[], remote: ServerDraft[]): Entry[] {
  const entries: Entry[] = local.map((draft) => ({ ...draft, onWorkstation: true }))
  for (const draft of remote) {
    const twin = entries.find(({ data }) => editingSchema.safeParse(data).data?.form.uuid === draft.form.uuid)
    if (!twin) entries.push(fromServer(draft))
    else if (twin.savedAt > draft.modified) twin.onServer = draft
    else Object.assign(twin, fromServer(draft), { id: twin.id, onWorkstation: true })
  }
  return entries.sort((a, b) => b.savedAt.localeCompare(a.savedAt))
}

/** Opens the list of the person's drafts, on this workstation and on the server. */
export function DraftsButton() {
  const [opened, dialog] = useDisclosure()
  const navigate = useNavigate()
  const local = useWorkstation((state) => state.drafts)
  const remote = useCall('deposit.drafts', undefined, { enabled: useExtras() })
  const discardOnServer = useAction('deposit.discardDraft', {
    invalidates: ['deposit.drafts'],
    onError: (error) => notifyError(error),
  })
  const entries = combine(local, remote.data ?? [])

  async function resume({ id, slot, title, link, data }: Entry) {
    dialog.close()
    await navigate(link, { flushSync: true })
    keepDraft({ id, slot, title, link, data })
    wantDraft(id)
  }

  async function discard({ id, title, onServer }: Entry) {
    if (!(await confirmDiscard(title))) return
    if (onServer) discardOnServer.mutate({ entity: onServer.entity, id: onServer.id })
    dropDraft(id)
  }

  return (
    <>
      <Button size="xs" variant="default" leftSection={<IconNotes size={16} />} onClick={dialog.open}>
        Rascunhos{entries.length > 0 && ` (${entries.length})`}
      </Button>
      <Modal opened={opened} onClose={dialog.close} title="Rascunhos" size={860}>
        <ErrorAlert error={remote.error} mb="sm" />
        {entries.length === 0 ? (
          <EmptyState
            title="Nenhum rascunho"
            description="O que você digitar e não salvar fica guardado aqui, só para você."
          />
        ) : (
          <DataTable head={['Formulário', 'Guardado', 'Quando', { label: 'Ações', ta: 'right' }]}>
            {entries.map((entry) => (
              <Table.Tr key={entry.id}>
                <Table.Td>{entry.title}</Table.Td>
                <Table.Td>
                  <Group gap={4}>
                    {entry.onWorkstation && <Badge color="gray">Neste computador</Badge>}
                    {entry.onServer && <Badge color="blue">No servidor</Badge>}
                  </Group>
                </Table.Td>
                <Table.Td>{formatInstant(entry.savedAt)}</Table.Td>
                <Table.Td>
                  <Group gap={6} justify="flex-end" wrap="nowrap">
                    <Button size="compact-sm" onClick={() => void resume(entry)}>
                      Retomar
                    </Button>
                    <Button size="compact-sm" variant="default" onClick={() => void discard(entry)}>
                      Descartar
                    </Button>
                  </Group>
                </Table.Td>
              </Table.Tr>
            ))}
          </DataTable>
        )}
      </Modal>
    </>
  )
}
