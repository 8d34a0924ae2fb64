import { Checkbox, List, PasswordInput, SimpleGrid, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useRef, useState } from 'react'
import { useSession } from '../../ui/app-state.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { notifyWarning } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { ImportExportDialog } from '../imports/import-export-dialog.tsx'
import { useOffer } from './use-offer.ts'

/** Exports from this computer's own database, and hands each file of that export to the ordinary import. */
export default function BringDialog({ onClose }: { onClose(): void }) {
  const { user } = useSession()
  const offer = useOffer()
  const form = useForm({ initialValues: { email: user?.email ?? '', password: '', everyone: false } })
  const exported = useAction('localRecords.export')
  const [part, setPart] = useState(0)
  /** For each part that was written, whether all of it was. */
  const imported = useRef<boolean[]>([])
  const files = exported.data ?? []

  function closePart() {
    const done = imported.current.length
    if (done > part && done < files.length) return setPart(done)
    if (done === files.length && imported.current.every(Boolean)) offer.settle()
    else if (done > 0)
      notifyWarning('Parte dos registros não foi trazida. Você pode repetir: nada se duplica.')
    onClose()
  }

  if (files[part])
    return (
      <ImportExportDialog
        key={part}
        opened
        tab="import"
        file={files[part]}
        onImported={(clean) => (imported.current[part] = clean)}
        onClose={closePart}
      />
    )
  return (
    <FormDialog
      title="Trazer os registros deste computador"
      submitLabel="Conferir os registros"
      pending={exported.isPending}
      error={exported.error}
      onSubmit={form.onSubmit((account) => exported.mutate(account))}
      onClose={onClose}
    >
      <List size="sm" spacing={4}>
        <List.Item>
          <b>Vêm</b> os hospedeiros, as amostras, as alíquotas e os diagnósticos, com os códigos das etiquetas
          e as posições nas caixas. Eles ficam em seu nome, e você confere tudo antes de gravar.
        </List.Item>
        <List.Item>
          <b>Não vêm</b> os anexos, o histórico, os rascunhos, a lixeira, as contas, as listas de referência e
          o tamanho das caixas. Nada é apagado deste computador.
        </List.Item>
      </List>
      <Text size="sm">Entre com a conta que você usava no banco de dados deste computador.</Text>
      <SimpleGrid cols={2} spacing="sm">
        <TextInput label="E-mail" type="email" {...form.getInputProps('email')} />
        <PasswordInput label="Senha" data-autofocus {...form.getInputProps('password')} />
      </SimpleGrid>
      <Checkbox
        label="Trazer também os registros das outras pessoas"
        description="Só com uma conta de pesquisador. Eles também ficam em seu nome."
        {...form.getInputProps('everyone', { type: 'checkbox' })}
      />
    </FormDialog>
  )
}
