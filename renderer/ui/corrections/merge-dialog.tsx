import { Box, Button, Group, Modal, Radio, Stack, Table, Text } from '@mantine/core'
import { useState } from 'react'
import { fieldsOf, type LooseValues } from '../../../electron/domain/catalogue/entities.ts'
import { formatField, labelWithUnit } from '../../../electron/domain/catalogue/format-field.ts'
import { blanksToFill, mergeChoices } from '../../../electron/domain/corrections/merge.ts'
import { DataTable } from '../data-table.tsx'
import { notifySuccess } from '../notify.tsx'
import { ErrorAlert, Loaded } from '../states.tsx'
import { useAction, useCall } from '../use-call.ts'
import { useVocabularies } from '../use-vocabularies.ts'
import { CORRECTED } from './outdated.ts'
import { ReasonField } from './reason-field.tsx'

const FIELDS = fieldsOf('host')

interface Row {
  uuid: string
  version: number
  label: string
  values: LooseValues
}

/** A pair is named whole, as "UF e Município". A species brings its ranks along unnamed. */
function labelOf(names: readonly string[]): string {
  const named = names.length > 2 ? names.slice(0, 1) : names
  return named.map((name) => FIELDS[name] && labelWithUnit(FIELDS[name])).join(' e ')
}

function MergeForm({ kept, merged, onClose }: { kept: Row; merged: Row; onClose(): void }) {
  const vocabularies = useVocabularies()
  const [take, setTake] = useState(() => blanksToFill(kept.values, merged.values))
  const [reason, setReason] = useState('')
  const merge = useAction('corrections.merge', {
    invalidates: CORRECTED,
    onSuccess() {
      notifySuccess('Registros unidos. Para voltar atrás, abra Atividade.')
      onClose()
    },
  })
  const choices = mergeChoices(kept.values, merged.values)
  const textOf = (names: string[], { values }: Row) =>
    names
      .map((name) => FIELDS[name] && formatField(FIELDS[name], values[name], vocabularies))
      .filter(Boolean)
      .join(' · ') || 'Em branco'

  return (
    <Stack gap="sm">
      <Text size="sm">
        As amostras de {merged.label} passam para {kept.label}, com as mesmas etiquetas. Os números dos dois
        continuam a encontrar o animal.{' '}
        {choices.length > 0 ? 'Escolha o valor que fica em cada campo.' : 'Os dados são iguais.'}
      </Text>
      {choices.length > 0 && (
        <Box mah="42vh" style={{ overflowY: 'auto' }}>
          <DataTable
            stickyHeader
            layout="fixed"
            head={[{ label: 'Campo', w: 190 }, kept.label, merged.label]}
          >
            {choices.map((names) => {
              const [first = ''] = names
              const taken = take.includes(first)
              const others = take.filter((name) => !names.includes(name))
              return (
                <Table.Tr key={first}>
                  <Table.Th scope="row" fw={500}>
                    {labelOf(names)}
                  </Table.Th>
                  {[kept, merged].map((row) => (
                    <Table.Td key={row.uuid} style={{ overflowWrap: 'anywhere' }}>
                      <Radio
                        name={first}
                        label={textOf(names, row)}
                        checked={taken === (row === merged)}
                        onChange={() => setTake(row === merged ? [...others, ...names] : others)}
                      />
                    </Table.Td>
                  ))}
                </Table.Tr>
              )
            })}
          </DataTable>
        </Box>
      )}
      <ReasonField value={reason} onChange={setReason} />
      <ErrorAlert error={merge.error} />
      <Group justify="flex-end" gap="xs">
        <Button variant="default" disabled={merge.isPending} onClick={onClose}>
          Cancelar
        </Button>
        <Button
          loading={merge.isPending}
          onClick={() =>
            merge.mutate({
              kept: kept.uuid,
              kept_version: kept.version,
              merged: merged.uuid,
              merged_version: merged.version,
              take,
              reason,
            })
          }
        >
          Unir registros
        </Button>
      </Group>
    </Stack>
  )
}

interface MergeDialogProps {
  kept: { id: number; uuid: string }
  merged: { id: number; uuid: string }
  onClose(): void
}

export function MergeDialog({ kept, merged, onClose }: MergeDialogProps) {
  const query = { entity: 'host', rows: 'all', host_ids: `${kept.id},${merged.id}` } as const
  const both = useCall('corrections.rows', query, { gcTime: 0, staleTime: Infinity })
  return (
    <Modal opened title="Unir registros" size={860} closeOnClickOutside={false} onClose={onClose}>
      <Loaded query={both}>
        {({ results }) => {
          const [first, second] = [kept, merged].map(({ uuid }) => results.find((row) => row.uuid === uuid))
          return first && second ? (
            <MergeForm kept={first} merged={second} onClose={onClose} />
          ) : (
            <ErrorAlert error="Um dos registros foi removido, ou agora é de outra pessoa." />
          )
        }}
      </Loaded>
    </Modal>
  )
}
