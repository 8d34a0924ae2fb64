import { Checkbox, Text, TextInput } from '@mantine/core'
import { useState } from 'react'
import { counted } from '../../../electron/domain/counts.ts'
import { labSchema } from '../../../electron/domain/packages/schemas.ts'
import { useSession } from '../../ui/app-state.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { notifySaved } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

const WORDS = {
  package: {
    title: 'Pacote para quem usa o BIONABIO',
    about:
      'Leva os tubos desta remessa, com as suas amostras e animais. Nunca leva freezers, observações, outros dados nem anexos. Quem tiver o arquivo consegue abri-lo.',
    label: 'Nome do seu laboratório',
    hint: 'O destinatário verá os dados como cedidos por ele.',
  },
  workbook: {
    title: 'Planilha para quem não usa o BIONABIO',
    about:
      'Tem uma linha por tubo, para o destinatário escrever os resultados. Quando ela voltar, abra-a neste mesmo menu e revise cada resultado.',
    label: 'Laboratório que fará os testes',
    hint: 'Constará em cada resultado, à vista de todos.',
  },
  reply: {
    title: 'Resposta ao remetente',
    about:
      'Leva o recibo: quais tubos chegaram, quando e em que condição. Envie o arquivo ao remetente, por e-mail ou como preferir.',
    label: 'Nome do seu laboratório',
    hint: 'Use o mesmo em todas as respostas a esta remessa.',
  },
}

export type SavedFile = keyof typeof WORDS

interface Props {
  file: SavedFile
  of: { uuid: string; code: string }
  /** The person's institution, unless it is given. */
  lab?: string | null
  /** Of a reply. */
  resultCount?: number
  onClose(): void
}

export function FileDialog({ file, of: { uuid, code }, resultCount = 0, onClose, ...given }: Props) {
  const { user } = useSession()
  const [lab, setLab] = useState(given.lab ?? user?.institution ?? '')
  const [problem, setProblem] = useState<string>()
  // After an earlier reply, an empty list tells the sender that its results were withdrawn.
  const [results, setResults] = useState(resultCount > 0 || (file === 'reply' && Boolean(given.lab)))
  const [names, setNames] = useState(false)
  const save = useAction('packageFiles.save', {
    invalidates: ['packages.read'],
    onSuccess(saved) {
      if (!saved) return
      notifySaved(saved)
      onClose()
    },
  })
  function submit(): void {
    const { error } = labSchema.safeParse(lab)
    setProblem(error?.issues[0]?.message)
    if (!error) save.mutate({ file, uuid, code, lab, results, names })
  }
  const { title, about, label, hint } = WORDS[file]
  return (
    <FormDialog
      title={title}
      submitLabel="Salvar"
      pending={save.isPending}
      error={save.error}
      onClose={onClose}
      onSubmit={submit}
    >
      <Text size="sm">{about}</Text>
      <TextInput
        label={label}
        description={hint}
        withAsterisk
        data-autofocus
        error={problem}
        value={lab}
        onChange={(event) => setLab(event.currentTarget.value)}
      />
      {file !== 'workbook' && (
        <Checkbox
          label={
            file === 'package'
              ? 'Incluir os resultados destas amostras'
              : `Incluir os seus resultados (${counted(resultCount, 'teste')})`
          }
          checked={results}
          onChange={(event) => setResults(event.currentTarget.checked)}
        />
      )}
      {file === 'package' && (
        <Checkbox
          label="Incluir os nomes do coletor, do identificador e do remetente"
          checked={names}
          onChange={(event) => setNames(event.currentTarget.checked)}
        />
      )}
    </FormDialog>
  )
}
