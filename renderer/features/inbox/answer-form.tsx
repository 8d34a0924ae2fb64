import { Button, Group, Stack, Textarea } from '@mantine/core'
import { useState } from 'react'
import { z } from 'zod'
import { notifySuccess } from '../../ui/notify.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { useDraft } from '../../ui/use-draft.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'

const draftSchema = z.string()

export function AnswerForm({ messageId }: { messageId: number }) {
  const draft = useDraft(`inbox.answer.${messageId}`, draftSchema)
  const [typed, setTyped] = useState<string | null>(null)
  const body = typed ?? draft.initial ?? ''
  useUnsaved(body !== '')
  const answer = useAction('inbox.answer', {
    invalidates: ['inbox.'],
    onSuccess() {
      setTyped('')
      draft.discard()
      notifySuccess('Resposta enviada.')
    },
  })

  return (
    <Stack gap="xs">
      <Textarea
        label="Sua resposta"
        description="Quem perguntou não vê o seu nome nem o seu e-mail, a menos que você os escreva aqui."
        autosize
        minRows={3}
        maxRows={12}
        readOnly={!draft.ready || answer.isPending}
        value={body}
        onChange={({ currentTarget: { value } }) => {
          setTyped(value)
          draft.save(value)
        }}
      />
      <ErrorAlert error={answer.error} />
      <Group justify="flex-end">
        <Button
          disabled={!body.trim()}
          loading={answer.isPending}
          onClick={() => answer.mutate({ id: messageId, body })}
        >
          Enviar resposta
        </Button>
      </Group>
    </Stack>
  )
}
