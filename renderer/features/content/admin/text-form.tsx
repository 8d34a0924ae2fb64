import { Alert, Button, Group, Stack, Textarea, TextInput } from '@mantine/core'
import { useState } from 'react'
import { z } from 'zod'
import type { TextName } from '../../../../electron/domain/content/schemas.ts'
import { notifySuccess } from '../../../ui/notify.tsx'
import { ErrorAlert } from '../../../ui/states.tsx'
import { useAction } from '../../../ui/use-call.ts'
import { useDraft } from '../../../ui/use-draft.ts'
import { useUnsaved } from '../../../ui/use-unsaved.ts'
import { LEGAL_TEXTS } from '../legal-texts.ts'

/** What was typed, and the stored text that it started from. */
const editSchema = z.object({ text: z.string(), replaces: z.string() })
type Edit = z.infer<typeof editSchema>

export function TextForm({ name, stored }: { name: TextName; stored: string }) {
  const draft = useDraft(`content.${name}`, editSchema)
  const [edit, setEdit] = useState<Edit | null>()
  const [newer, setNewer] = useState<string>()
  const current = (edit === undefined ? draft.initial : edit) ?? { text: stored, replaces: stored }

  function keep(next: Edit) {
    setEdit(next)
    draft.save(next)
  }

  const save = useAction('content.saveText', {
    invalidates: ['content.'],
    onSuccess(_saved, { text }) {
      setEdit({ text: text.trim(), replaces: text.trim() })
      setNewer(undefined)
      draft.discard()
      notifySuccess('Conteúdo salvo.')
    },
    onError(error) {
      if (typeof error.current === 'string') setNewer(error.current)
    },
  })

  function discard() {
    setEdit(newer === undefined ? null : { text: newer, replaces: newer })
    setNewer(undefined)
    draft.discard()
    save.reset()
  }

  const input = {
    value: current.text,
    disabled: !draft.ready,
    error: save.error?.fields?.text?.[0],
    onChange: (event: { currentTarget: { value: string } }) =>
      keep({ ...current, text: event.currentTarget.value }),
  }
  const changed = current.text !== current.replaces
  useUnsaved(changed)

  return (
    <form
      noValidate
      onSubmit={(event) => {
        event.preventDefault()
        save.mutate({ name, text: current.text, replaces: newer ?? current.replaces })
      }}
    >
      <Stack gap="sm">
        {name === 'contact_email' ? (
          <TextInput
            label="E-mail de contato"
            description="Aparece no rodapé de todas as páginas. Em branco, nenhum endereço é mostrado."
            maw={480}
            {...input}
          />
        ) : (
          <Textarea
            label={`Texto: ${LEGAL_TEXTS[name].title}`}
            description="Em branco, vale o texto padrão, que só descreve o aplicativo. Separe os parágrafos com uma linha vazia; use ## para um título, - para uma lista e **dois asteriscos** para negrito."
            placeholder={LEGAL_TEXTS[name].builtIn}
            rows={15}
            {...input}
          />
        )}
        <ErrorAlert error={save.error?.fields ? null : save.error} />
        {newer !== undefined && (
          <Alert color="yellow" p="sm" title="Versão salva" style={{ whiteSpace: 'pre-line' }}>
            {newer || '(em branco)'}
          </Alert>
        )}
        <Group gap="xs">
          <Button type="submit" loading={save.isPending}>
            {newer === undefined ? 'Salvar' : 'Salvar a minha versão'}
          </Button>
          {changed && (
            <Button variant="default" onClick={discard}>
              Descartar alterações
            </Button>
          )}
        </Group>
      </Stack>
    </form>
  )
}
