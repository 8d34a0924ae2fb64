import { Button, Group, Modal, Stack, Text, Textarea } from '@mantine/core'
import { useState } from 'react'
import { z } from 'zod'
import { fullId, requestMessage, speciesName } from '../../../electron/domain/records/display.ts'
import { type ListedRecord, REQUEST_MAX_LENGTH } from '../../../electron/domain/records/schemas.ts'
import { displayName } from '../../../electron/domain/session/user.ts'
import { useCapability, useSession } from '../../ui/app-state.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { useDraft } from '../../ui/use-draft.ts'
import { Facts } from './field-list.tsx'

const draftSchema = z.object({ id: z.number(), message: z.string() })

export default function RequestInfoDialog({
  record,
  onClose,
}: {
  record: ListedRecord
  onClose: () => void
}) {
  const { user } = useSession()
  const inbox = useCapability('records')
  const draft = useDraft('records.request', draftSchema)
  const [typed, setTyped] = useState<string | null>(null)
  const send = useAction('records.requestInfo', {
    onSuccess() {
      draft.discard()
      notifySuccess('Solicitação enviada com sucesso!')
      onClose()
    },
  })
  const suggested = user ? requestMessage({ name: displayName(user), email: user.email }, fullId(record)) : ''
  const message = typed ?? (draft.initial?.id === record.id ? draft.initial.message : suggested)

  return (
    <Modal opened size="lg" title="Solicitar informações" onClose={onClose}>
      <Stack gap="sm">
        <Facts
          inline
          facts={[
            ['Amostra', `${fullId(record)}\n${speciesName(record)}`],
            ['Responsável', 'Oculto'],
            ['Contato', 'Oculto'],
          ]}
        />
        <Textarea
          label="Mensagem"
          data-autofocus
          rows={11}
          maxLength={REQUEST_MAX_LENGTH}
          value={message}
          onChange={({ currentTarget: { value } }) => {
            setTyped(value)
            draft.save({ id: record.id, message: value })
          }}
        />
        <Text size="xs" c="dimmed">
          O servidor entrega a mensagem ao responsável, com o seu nome e e-mail.
          {inbox && ' A resposta chega à sua caixa de entrada.'}
        </Text>
        <ErrorAlert error={send.error && `Erro ao enviar solicitação: ${send.error.message}`} />
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancelar
          </Button>
          <Button
            disabled={!message.trim()}
            loading={send.isPending}
            onClick={() => send.mutate({ registro_id: record.id, message })}
          >
            Enviar Solicitação
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
