import { Badge, Button, Group, Table, Text } from '@mantine/core'
import { tubeNumber } from '../../../electron/domain/aliquots/number.ts'
import { formatDecimal } from '../../../electron/domain/catalogue/format-field.ts'
import { BUILT_IN_VOCABULARIES, termLabel } from '../../../electron/domain/catalogue/vocabularies.ts'
import { type Diagnosis, resultColor } from '../../../electron/domain/diagnoses/schemas.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { confirm } from '../../ui/confirm.tsx'
import { DataTable } from '../../ui/data-table.tsx'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { RunLink } from '../../ui/run-links.tsx'
import { EmptyState } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { Section } from '../../ui/form/form-frame.tsx'
import { OUTDATED, useExtras } from '../../ui/form/use-extras.ts'
import { MESSAGE_MS } from '../../ui/form/timings.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'

export type Editor = { kind: 'new' } | { kind: 'edit' | 'retest'; id: number }

function evidenceOf({
  run,
  ct,
  gene,
  agent_found,
  genbank_accession,
  inconclusive_reason,
}: Diagnosis): string {
  return [
    inconclusive_reason,
    agent_found,
    ct !== null && `Ct ${formatDecimal(ct)}`,
    gene,
    run,
    genbank_accession,
  ]
    .filter(Boolean)
    .join(' · ')
}

function Detail({ children }: { children: string | null }) {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  )
}

export function DiagnosisList({
  materialSampleId,
  diagnoses,
  onOpen,
}: {
  materialSampleId: string
  diagnoses: Diagnosis[]
  onOpen(editor: Editor): void
}) {
  const extras = useExtras()
  const tubes = useCall('aliquots.list', { materialSampleId }, { enabled: extras }).data ?? []
  const { technique, pathogen_category: categories } = useVocabularies()
  const deletion = useAction('diagnoses.delete', {
    invalidates: OUTDATED,
    onSuccess: () => notifySuccess('Diagnóstico excluído com sucesso!', MESSAGE_MS),
    onError: (error) => notifyError(error, 'Erro ao excluir diagnóstico'),
  })

  async function remove({ id, diagnostico_id: code }: Diagnosis) {
    const message = `Tem certeza que deseja excluir o diagnóstico ${code ?? id}? Esta ação não pode ser desfeita.`
    if (await confirm({ title: 'Excluir diagnóstico', message, confirmLabel: 'Excluir', danger: true }))
      deletion.mutate({ id })
  }

  return (
    <Section
      title="Diagnósticos"
      aside={
        <Button size="xs" onClick={() => onOpen({ kind: 'new' })}>
          Novo Diagnóstico
        </Button>
      }
    >
      {diagnoses.length === 0 ? (
        <EmptyState
          title="Nenhum diagnóstico encontrado"
          description='Use "Novo Diagnóstico" para registrar o primeiro teste desta amostra.'
        />
      ) : (
        <DataTable
          head={['Alíquota', 'Patógeno', 'Resultado', 'Data', 'Laboratório', { label: 'Ações', ta: 'right' }]}
        >
          {diagnoses.map((it) => (
            <Table.Tr key={it.id}>
              <Table.Td>
                {it.aliquota_numero ? tubeNumber(it.aliquota_numero, it.aliquota, tubes) : 'Amostra'}
                <Detail>{it.diagnostico_id}</Detail>
              </Table.Td>
              <Table.Td>
                <i>{it.patogeno_scientific_name}</i>
                <Detail>
                  {[
                    termLabel(categories, it.target_pathogen ?? ''),
                    termLabel(technique, it.diagnostic_technique ?? ''),
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                </Detail>
              </Table.Td>
              <Table.Td>
                <Group gap={4}>
                  <Badge color={resultColor(it.sample_attribute)}>
                    {termLabel(BUILT_IN_VOCABULARIES.result, it.sample_attribute ?? 'inconclusivo')}
                  </Badge>
                  {it.superseded_by && <Badge color="gray">Substituído</Badge>}
                </Group>
                <Detail>{evidenceOf(it)}</Detail>
                <RunLink test={it} />
              </Table.Td>
              <Table.Td>{it.event_date && formatDate(it.event_date)}</Table.Td>
              <Table.Td>{it.institution_name_input}</Table.Td>
              <Table.Td>
                <Group gap={6} justify="flex-end" wrap="nowrap">
                  {extras && (
                    <Button
                      size="compact-sm"
                      variant="default"
                      onClick={() => onOpen({ kind: 'retest', id: it.id })}
                    >
                      Novo teste
                    </Button>
                  )}
                  <Button
                    size="compact-sm"
                    variant="default"
                    onClick={() => onOpen({ kind: 'edit', id: it.id })}
                  >
                    Editar
                  </Button>
                  <Button size="compact-sm" variant="light" color="red" onClick={() => void remove(it)}>
                    Excluir
                  </Button>
                </Group>
              </Table.Td>
            </Table.Tr>
          ))}
        </DataTable>
      )}
    </Section>
  )
}
