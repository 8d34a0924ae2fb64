import { Anchor, Button, Group, Paper, Table, Text } from '@mantine/core'
import { IconFlask, IconPlus } from '@tabler/icons-react'
import { Link } from 'react-router-dom'
import { termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { type Assay, describeCutOffs } from '../../../electron/domain/runs/assay.ts'
import { confirm } from '../../ui/confirm.tsx'
import { DataTable } from '../../ui/data-table.tsx'
import { notifyError } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { NEW_RUN } from '../../ui/run-links.tsx'
import { RunTabs } from '../../ui/run-tabs.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { NEW_ASSAY } from './parts.tsx'

export default function AssaysPage() {
  const assays = useCall('assays.list', undefined, { staleTime: 0 })
  const { technique } = useVocabularies()
  const removal = useAction('assays.delete', {
    invalidates: ['assays.'],
    onError: (error) => notifyError(error),
  })

  async function remove({ uuid, name }: Assay): Promise<void> {
    const message = `Excluir o ensaio ${name}? As suas corridas ficam, com as regras que têm.`
    if (await confirm({ title: 'Excluir o ensaio', message, confirmLabel: 'Excluir', danger: true }))
      removal.mutate({ uuid })
  }

  return (
    <Page
      title="Ensaios"
      actions={
        <>
          <RunTabs current="ensaios" />
          <Button leftSection={<IconPlus size={16} />} component={Link} to={NEW_ASSAY}>
            Novo ensaio
          </Button>
        </>
      }
    >
      <Paper withBorder p="sm">
        <Loaded query={assays}>
          {(all) =>
            all.length === 0 ? (
              <EmptyState
                icon={IconFlask}
                title="Nenhum ensaio ainda"
                description="Um ensaio guarda os alvos, os limites de Ct e os controles que o seu laboratório validou. Cadastre-o uma vez, e todo o seu grupo o usa."
              />
            ) : (
              <DataTable
                aria-label="Ensaios"
                head={['Ensaio', 'Técnica', 'Alvos', { label: 'Ações', ta: 'right' }]}
              >
                {all.map((assay) => (
                  <Table.Tr key={assay.uuid}>
                    <Table.Td>
                      <Anchor component={Link} inherit to={`/ensaios/${assay.uuid}`}>
                        {assay.name}
                      </Anchor>
                    </Table.Td>
                    <Table.Td>{termLabel(technique, String(assay.test.diagnostic_technique))}</Table.Td>
                    <Table.Td>
                      {assay.targets.map((target) => (
                        <Text key={target.name} size="sm">
                          <b>{target.name}</b> ·{' '}
                          {target.internal_control ? 'controle interno' : <i>{target.pathogen}</i>}{' '}
                          <Text span size="xs" c="dimmed">
                            {describeCutOffs(target)}
                          </Text>
                        </Text>
                      ))}
                    </Table.Td>
                    <Table.Td>
                      <Group gap={6} justify="flex-end" wrap="nowrap">
                        <Button
                          size="xs"
                          variant="default"
                          component={Link}
                          to={NEW_RUN}
                          state={{ assay: assay.uuid }}
                        >
                          Nova corrida
                        </Button>
                        <Button
                          size="xs"
                          variant="subtle"
                          color="red"
                          aria-label={`Excluir ${assay.name}`}
                          onClick={() => void remove(assay)}
                        >
                          Excluir
                        </Button>
                      </Group>
                    </Table.Td>
                  </Table.Tr>
                ))}
              </DataTable>
            )
          }
        </Loaded>
      </Paper>
    </Page>
  )
}
