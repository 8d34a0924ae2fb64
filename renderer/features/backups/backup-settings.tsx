import { Button, Group, NumberInput, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { fieldErrors } from '../../ui/field-errors.ts'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

interface Props {
  folder: string
  sameDisk: boolean
  keep: number
  embedded: boolean
  /** A shared database takes no folder from the network. */
  fixedFolder: boolean
}

export function BackupSettingsForm({ folder, sameDisk, keep, embedded, fixedFolder }: Props) {
  const form = useForm({
    initialValues: { folder, keep },
    validate: { keep: (count) => (count >= 2 && count <= 365 ? null : 'De 2 a 365') },
  })
  const invalidates = ['backups.status']
  const onError = (error: Error) =>
    'fields' in error && error.fields ? form.setErrors(fieldErrors(error)) : notifyError(error)
  const save = useAction('backups.configure', {
    invalidates,
    onError,
    onSuccess: () => notifySuccess('Configuração salva.'),
  })
  const choose = useAction('backups.chooseFolder', { invalidates, onError })

  return (
    <form
      onSubmit={form.onSubmit((values) =>
        save.mutate({
          keep: values.keep,
          ...(values.folder !== folder && { folder: values.folder.trim() || null }),
        }),
      )}
    >
      <Group align="flex-start" gap="xs">
        <TextInput
          flex="1 1 320px"
          label={embedded ? 'Pasta das cópias' : 'Pasta das cópias, no servidor'}
          disabled={fixedFolder}
          inputWrapperOrder={['label', 'input', 'error', 'description']}
          description={
            sameDisk
              ? 'Esta pasta fica no mesmo disco do banco de dados. Prefira outro disco ou uma pasta da rede.'
              : !fixedFolder && 'Deixe em branco para voltar à pasta padrão.'
          }
          {...form.getInputProps('folder')}
        />
        {embedded && (
          <Button mt={22} variant="default" onClick={() => choose.mutate(undefined)}>
            Escolher…
          </Button>
        )}
        <NumberInput
          w={130}
          label="Cópias mantidas"
          allowDecimal={false}
          allowNegative={false}
          hideControls
          {...form.getInputProps('keep')}
        />
        <Button mt={22} type="submit" variant="default" loading={save.isPending}>
          Salvar
        </Button>
      </Group>
    </form>
  )
}
