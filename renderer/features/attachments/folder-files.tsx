import { Badge, Button, Group, NativeSelect, Paper, Table, Text } from '@mantine/core'
import { useState } from 'react'
import { type Candidate, HOLDER_LABELS, sizeProblem } from '../../../electron/domain/attachments/schemas.ts'
import type { FolderPreview } from '../../../preload/channels/attachments.ts'
import { UploadProgress } from '../../ui/attachments/upload-progress.tsx'
import type { useUploads } from '../../ui/attachments/use-uploads.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { counted, formatCount, formatFileSize } from '../../ui/format.ts'
import { notifySuccess, notifyWarning } from '../../ui/notify.tsx'
import { Pager } from '../../ui/pager.tsx'

const PAGE_SIZE = 50

type File = FolderPreview['files'][number]

const STATES = {
  ready: { label: 'A anexar', color: 'blue' },
  sent: { label: 'Anexado', color: 'forest' },
  attached: { label: 'Já anexado', color: 'gray' },
  skipped: { label: 'Deixado de fora', color: 'gray' },
  ambiguous: { label: 'Ambíguo', color: 'yellow' },
  unmatched: { label: 'Sem registro', color: 'orange' },
  refused: { label: 'Recusado', color: 'red' },
  failed: { label: 'Falhou', color: 'red' },
}

/** `chosen` is a candidate's UUID, or empty for none. `outcome` is null once sent, or the reason of a failure. */
function describeFile(file: File, chosen: string | undefined, outcome: string | null | undefined) {
  const { candidates } = file
  const only = candidates.length === 1 ? candidates[0] : undefined
  const holder = chosen === undefined ? only : candidates.find(({ uuid }) => uuid === chosen)
  const problem = sizeProblem(file.size)
  function state(): keyof typeof STATES {
    if (problem) return 'refused'
    if (candidates.length === 0) return 'unmatched'
    if (!holder) return only ? 'skipped' : 'ambiguous'
    if (outcome !== undefined) return outcome ? 'failed' : 'sent'
    return holder.attached ? 'attached' : 'ready'
  }
  return { file, holder, state: state(), problem: problem ?? outcome }
}

function labelOf({ entity, code, description }: Candidate): string {
  return `${description} — ${HOLDER_LABELS[entity]} ${code}`
}

/** What needs a look comes first: files that were refused, then the ambiguous and the unmatched. */
function urgency({ size, candidates }: File): number {
  if (sizeProblem(size)) return 0
  return candidates.length > 1 ? 1 : 2 + candidates.length
}

export function FolderFiles({ files, uploads }: { files: File[]; uploads: ReturnType<typeof useUploads> }) {
  const [choices, setChoices] = useState<Record<string, string>>({})
  const [outcomes, setOutcomes] = useState<Record<string, string | null>>({})
  const [page, setPage] = useState(1)
  const rows = files
    .toSorted((a, b) => urgency(a) - urgency(b))
    .map((file) => describeFile(file, choices[file.id], outcomes[file.id]))
  const pending = rows.flatMap(({ file, holder, state }) =>
    holder && (state === 'ready' || state === 'failed')
      ? { file, holder: { entity: holder.entity, uuid: holder.uuid } }
      : [],
  )

  async function send(): Promise<void> {
    let sent = 0
    await uploads.send(pending, ({ id }, problem) => {
      if (!problem) sent += 1
      setOutcomes((others) => ({ ...others, [id]: problem }))
    })
    if (sent === pending.length) notifySuccess(`${counted(sent, 'arquivo anexado', 'arquivos anexados')}.`)
    else notifyWarning(`Arquivos anexados: ${formatCount(sent)} de ${formatCount(pending.length)}.`)
  }

  return (
    <>
      <Group justify="space-between" wrap="nowrap">
        <Group gap={6} role="group" aria-label="Resumo">
          {Object.entries(STATES).map(([name, { label, color }]) => {
            const count = rows.filter(({ state }) => state === name).length
            return (
              count > 0 && (
                <Badge key={name} variant="light" size="lg" color={color}>
                  {label}: {formatCount(count)}
                </Badge>
              )
            )
          })}
        </Group>
        <UploadProgress uploads={uploads} />
        {!uploads.progress && pending.length > 0 && (
          <Button flex="none" onClick={() => void send()}>
            Anexar {counted(pending.length, 'arquivo', 'arquivos')}
          </Button>
        )}
      </Group>
      <Paper withBorder>
        <DataTable
          aria-label="Arquivos da pasta"
          layout="fixed"
          head={[
            'Arquivo',
            { label: 'Tamanho', w: 90 },
            { label: 'Situação', w: 140 },
            { label: 'Vai para', w: '56%' },
          ]}
        >
          {rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(({ file, holder, state, problem }) => (
            <Table.Tr key={file.id}>
              <Table.Td style={{ overflowWrap: 'anywhere' }}>{file.path}</Table.Td>
              <Table.Td>{formatFileSize(file.size)}</Table.Td>
              <Table.Td>
                <Badge variant="light" color={STATES[state].color}>
                  {STATES[state].label}
                </Badge>
              </Table.Td>
              <Table.Td>
                {state === 'unmatched' && (
                  <Text size="sm" c="dimmed">
                    O nome não tem o ID de nenhum registro seu ou dos seus grupos.
                  </Text>
                )}
                {holder && (state === 'sent' || state === 'attached') && file.candidates.length === 1 ? (
                  <Text size="sm">{labelOf(holder)}</Text>
                ) : (
                  state !== 'unmatched' &&
                  state !== 'refused' && (
                    <NativeSelect
                      size="xs"
                      aria-label={`Destino de ${file.path}`}
                      value={holder?.uuid ?? ''}
                      disabled={state === 'sent' || uploads.progress !== null}
                      data={[
                        {
                          value: '',
                          label:
                            state === 'ambiguous' ? 'Escolha o registro, ou deixe de fora' : 'Não anexar',
                        },
                        ...file.candidates.map((each) => ({ value: each.uuid, label: labelOf(each) })),
                      ]}
                      onChange={({ currentTarget: { value } }) =>
                        setChoices({ ...choices, [file.id]: value })
                      }
                    />
                  )
                )}
                {problem && (
                  <Text size="sm" c="var(--mantine-color-error)">
                    {problem}
                  </Text>
                )}
              </Table.Td>
            </Table.Tr>
          ))}
        </DataTable>
        <Pager total={Math.ceil(rows.length / PAGE_SIZE)} page={page} onChange={setPage} />
      </Paper>
    </>
  )
}
