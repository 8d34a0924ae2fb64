import { Button, Group, Table, Text } from '@mantine/core'
import {
  DOCUMENTS,
  type ReplacedTemplate,
  TEMPLATE_KINDS,
  type TemplateKind,
} from '../../../electron/domain/accounts/documents.ts'
import { confirm } from '../../ui/confirm.tsx'
import { formatFileSize, formatInstant } from '../../ui/format.ts'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { useTemplate } from '../accounts/use-template.ts'

const ACTION = { invalidates: ['signUpTemplates.'], onError: (error: unknown) => notifyError(error) }

function TemplateRow({ kind, file }: { kind: TemplateKind; file?: ReplacedTemplate }) {
  const { title } = DOCUMENTS[kind]
  const template = useTemplate()
  const replace = useAction('signUpTemplates.replace', {
    ...ACTION,
    onSuccess: (replaced) => replaced && notifySuccess(`${title} substituído.`),
  })
  const restore = useAction('signUpTemplates.restore', ACTION)

  async function goBack(name: string) {
    const message = `O arquivo "${name}" será excluído do servidor. Os termos que já foram assinados e enviados não mudam.`
    if (
      await confirm({
        title: 'Voltar ao documento padrão?',
        message,
        confirmLabel: 'Usar o padrão',
        danger: true,
      })
    )
      restore.mutate({ kind })
  }

  return (
    <Table.Tr>
      <Table.Td>
        <Text size="sm" fw={600}>
          {title}
        </Text>
        <Text size="xs" c="dimmed">
          {file
            ? `${file.name} · ${formatFileSize(file.size)} · enviado em ${formatInstant(file.created_at)}`
            : 'Documento padrão do aplicativo'}
        </Text>
      </Table.Td>
      <Table.Td>
        <Group gap="xs" justify="flex-end">
          {file && (
            <Button size="xs" variant="default" onClick={() => void goBack(file.name)}>
              Usar o padrão
            </Button>
          )}
          <Button size="xs" variant="default" onClick={() => template.save({ kind })}>
            Baixar
          </Button>
          <Button
            size="xs"
            variant="default"
            loading={replace.isPending}
            onClick={() => replace.mutate({ kind })}
          >
            Substituir
          </Button>
        </Group>
      </Table.Td>
    </Table.Tr>
  )
}

export default function TemplatesSection() {
  const replaced = useCall('signUpTemplates.replaced', undefined)
  return (
    <Panel
      title="Termos e regulamento"
      description="São oferecidos na página de cadastro. Os documentos padrão só descrevem como o sistema funciona e não têm cláusulas jurídicas: substitua-os pelos da sua instituição (PDF, DOC ou DOCX, até 10MB)."
    >
      <Loaded query={replaced}>
        {(files) => (
          <Table verticalSpacing="sm">
            <Table.Tbody>
              {TEMPLATE_KINDS.map((kind) => (
                <TemplateRow key={kind} kind={kind} file={files.find((file) => file.kind === kind)} />
              ))}
            </Table.Tbody>
          </Table>
        )}
      </Loaded>
    </Panel>
  )
}
