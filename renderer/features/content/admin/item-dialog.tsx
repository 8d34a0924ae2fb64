import { Alert, Button, Group, Input, NativeSelect, Text, Textarea, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { type ReactNode, useState } from 'react'
import { ATTACHMENTS, sizeLimit } from '../../../../electron/domain/content/attachments.ts'
import {
  type Item,
  itemFieldsSchema,
  type ItemKind,
  itemSchema,
} from '../../../../electron/domain/content/schemas.ts'
import { fieldErrors } from '../../../ui/field-errors.ts'
import { formatFileSize } from '../../../ui/format.ts'
import { notifySuccess } from '../../../ui/notify.tsx'
import { useAction } from '../../../ui/use-call.ts'
import { FormDialog } from '../../../ui/form-dialog.tsx'
import { describeItem, ITEM_FORMS, typedValues } from './item-forms.ts'

/** One with no `id` is already on the server. */
type ShownFile = { id?: string; name: string; size: number } | null

interface FileFieldProps {
  kind: ItemKind
  file: ShownFile
  error: ReactNode
  onChange: (file: ShownFile) => void
  onError: (message: string) => void
}

function FileField({ kind, file, error, onChange, onError }: FileFieldProps) {
  const { label, required, formatNames } = ATTACHMENTS[kind]
  const choose = useAction('contentFiles.choose', {
    onSuccess: (chosen) => chosen && onChange(chosen),
    onError: ({ message }) => onError(message),
  })
  return (
    <Input.Wrapper
      label={label}
      labelElement="div"
      withAsterisk={required}
      description={`${formatNames}, até ${sizeLimit(kind)}.`}
      error={error}
    >
      <Group gap="xs" my={4} wrap="nowrap">
        <Button size="xs" variant="default" flex="none" onClick={() => choose.mutate({ kind })}>
          Escolher arquivo
        </Button>
        <Text size="sm" truncate>
          {file && `${file.name} · ${formatFileSize(file.size)}`}
        </Text>
        {file && !required && (
          <Button size="xs" variant="subtle" color="red" flex="none" onClick={() => onChange(null)}>
            Tirar
          </Button>
        )}
      </Group>
    </Input.Wrapper>
  )
}

/** With no `item`, it adds one. */
export function ItemDialog({ kind, item, onClose }: { kind: ItemKind; item?: Item; onClose: () => void }) {
  const { noun, fields } = ITEM_FORMS[kind]
  const form = useForm({ initialValues: typedValues(kind, item) })
  const [file, setFile] = useState<ShownFile>(item?.file ?? null)
  const [newer, setNewer] = useState<Item>()
  const save = useAction('content.saveItem', {
    invalidates: ['content.'],
    onSuccess() {
      notifySuccess('Conteúdo salvo.')
      onClose()
    },
    onError(error) {
      form.setErrors(fieldErrors(error))
      if (error.current) setNewer(itemSchema.safeParse(error.current).data)
    },
  })

  function submit(values: Record<string, string>) {
    const checked = itemFieldsSchema.safeParse({ ...values, kind })
    const errors = Object.fromEntries(
      checked.error?.issues.map(({ path, message }) => [path.join(), message]) ?? [],
    )
    if (!file && ATTACHMENTS[kind].required) form.setErrors({ ...errors, file: 'Escolha um arquivo.' })
    else if (!checked.success) form.setErrors(errors)
    else
      save.mutate({
        id: item?.id,
        version: (newer ?? item)?.version,
        fields: checked.data,
        fileId: file && file.id,
      })
  }

  return (
    <FormDialog
      title={`${item ? 'Editar' : 'Adicionar'} ${noun}`}
      submitLabel={newer ? 'Salvar a minha versão' : 'Salvar'}
      pending={save.isPending}
      error={save.error?.fields ? null : save.error}
      onSubmit={form.onSubmit(submit)}
      onClose={onClose}
    >
      {fields.map(({ name, options, long, ...look }, index) => {
        const props = { ...look, ...form.getInputProps(name), 'data-autofocus': index === 0 || undefined }
        if (options) {
          const data = Object.entries(options).map(([value, label]) => ({ value, label }))
          return <NativeSelect key={name} data={data} {...props} />
        }
        return long ? <Textarea key={name} rows={2} {...props} /> : <TextInput key={name} {...props} />
      })}
      <FileField
        kind={kind}
        file={file}
        error={form.errors.file}
        onChange={(chosen) => {
          setFile(chosen)
          form.clearFieldError('file')
        }}
        onError={(message) => form.setFieldError('file', message)}
      />
      {newer && (
        <Alert color="yellow" p="sm" title="Versão salva">
          {newer.name} · {describeItem(newer)}
        </Alert>
      )}
    </FormDialog>
  )
}
