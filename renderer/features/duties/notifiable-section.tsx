import { Badge, Button, Group, Table, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { isModelCompiled, type Notifiable } from '../../../electron/domain/duties/notifiable.ts'
import { fold } from '../../../electron/domain/text.ts'
import { call } from '../../ui/call.ts'
import { confirm } from '../../ui/confirm.tsx'
import { DataTable } from '../../ui/data-table.tsx'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { PathogenSearch } from '../../ui/pickers/pathogen-search.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'

export default function NotifiableSection() {
  const list = useCall('findings.notifiable', undefined, { gcTime: 0 })
  const form = useForm({
    initialValues: { pathogen: '', disease: '' },
    validate: { pathogen: (name) => (name.trim() ? null : 'Informe o patógeno.') },
  })
  const save = useAction('findings.saveNotifiable', {
    invalidates: ['findings.'],
    onSuccess: () => notifySuccess('Lista salva.'),
    onError: (error) => notifyError(error),
  })

  /** Starts from the list as it is now, so that another administrator's change is not lost. */
  function replace(pathogen: string, added: Notifiable[], onSuccess?: () => void): void {
    call('findings.notifiable').then(({ entries }) => {
      const others = entries.filter((entry) => fold(entry.pathogen) !== fold(pathogen))
      save.mutate({ entries: [...added, ...others] }, { onSuccess })
    }, notifyError)
  }

  async function remove({ pathogen }: Notifiable): Promise<void> {
    const message = 'Novos positivos deixam de gerar aviso. Os achados que já existem continuam.'
    if (await confirm({ title: `Tirar ${pathogen} da lista?`, message, confirmLabel: 'Tirar', danger: true }))
      replace(pathogen, [])
  }

  return (
    <Panel
      title="Achados notificáveis"
      description="Um novo positivo para um destes patógenos, ou para um que pertença a ele, gera um aviso ao responsável. A lista inicial foi compilada por um modelo de linguagem, sem consulta às normas: confira-a com as que estão em vigor."
    >
      <form noValidate onSubmit={form.onSubmit((entry) => replace(entry.pathogen, [entry], form.reset))}>
        <Group grow preventGrowOverflow={false} align="flex-start" gap="xs">
          <PathogenSearch
            label="Patógeno ou grupo"
            category={null}
            value={form.values.pathogen}
            error={form.errors.pathogen}
            onChange={(name) => form.setFieldValue('pathogen', name)}
          />
          <TextInput label="Doença" {...form.getInputProps('disease')} />
          <Button type="submit" flex="none" mt={22} loading={save.isPending}>
            Incluir
          </Button>
        </Group>
      </form>
      <Loaded query={list}>
        {({ entries }) => (
          <DataTable
            aria-label="Patógenos notificáveis"
            head={['Patógeno', 'Doença', 'Origem', { label: 'Ação', w: 90 }]}
          >
            {entries.map((entry) => (
              <Table.Tr key={entry.pathogen}>
                <Table.Td fs="italic">{entry.pathogen}</Table.Td>
                <Table.Td>{entry.disease}</Table.Td>
                <Table.Td>
                  {isModelCompiled(entry) ? (
                    <Badge color="yellow" miw="max-content">
                      Compilado por modelo
                    </Badge>
                  ) : (
                    'Administração'
                  )}
                </Table.Td>
                <Table.Td>
                  <Button
                    size="compact-xs"
                    variant="subtle"
                    color="red"
                    aria-label={`Tirar ${entry.pathogen}`}
                    onClick={() => void remove(entry)}
                  >
                    Tirar
                  </Button>
                </Table.Td>
              </Table.Tr>
            ))}
          </DataTable>
        )}
      </Loaded>
    </Panel>
  )
}
