import { Button, CloseButton, Group, NativeSelect, Paper, Stack, Table, Text, TextInput } from '@mantine/core'
import { useQueryClient } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { z } from 'zod'
import { counted } from '../../../electron/domain/counts.ts'
import { ARRIVALS, type PackageDetail, type PackageTube } from '../../../electron/domain/packages/schemas.ts'
import { formatDate, today } from '../../../electron/domain/parse/date.ts'
import { oneOf } from '../../../electron/domain/shipments/schemas.ts'
import { describeLocation } from '../../../electron/domain/tubes/whereabouts.ts'
import { confirm } from '../../ui/confirm.tsx'
import { DataTable } from '../../ui/data-table.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import type { Draft } from '../../ui/use-draft.ts'
import { optionsOf } from '../../ui/options-of.ts'
import { PACKAGE_READS } from '../shipments/links.ts'
import { Scrolling, TubeName } from '../shipments/parts.tsx'
import { refuse, Scans, useScans } from '../shipments/scans.tsx'

/** What was scanned and is not yet recorded, in the order of the scans. */
export const scannedSchema = z.array(
  z.object({ uuid: z.string(), condition: oneOf(ARRIVALS), notes: z.string() }),
)

export type Scanned = z.infer<typeof scannedSchema>[number]

function isAwaited({ condition }: PackageTube): boolean {
  return condition === null || condition === 'missing'
}

function findTube(tubes: readonly PackageTube[], scanned: string): PackageTube {
  const is = (code: string) => code.toUpperCase() === scanned.toUpperCase()
  const labelled = tubes.filter(({ code }) => is(code))
  const [tube, another] =
    labelled.length > 0 ? labelled : tubes.filter(({ other_codes }) => other_codes.some(is))
  if (!tube) refuse('O tubo não consta neste pacote. Separe-o e avise quem o enviou.')
  if (another) refuse('O código vale para mais de um tubo. Leia a etiqueta da alíquota.')
  if (!isAwaited(tube)) refuse('O tubo já foi recebido.')
  return tube
}

interface RowProps {
  tube: PackageTube
  scanned: Scanned | undefined
  onChange(scanned: Omit<Scanned, 'uuid'> | null): void
}

function Noting({ tube, scanned, onChange }: RowProps & { scanned: Scanned }) {
  return (
    <Group gap="xs" wrap="nowrap">
      <NativeSelect
        size="xs"
        aria-label={`Condição de ${tube.code}`}
        data={optionsOf(ARRIVALS)}
        value={scanned.condition}
        onChange={(event) =>
          onChange({ ...scanned, condition: oneOf(ARRIVALS).parse(event.currentTarget.value) })
        }
      />
      <TextInput
        size="xs"
        flex={1}
        maxLength={200}
        aria-label={`Observação sobre ${tube.code}`}
        placeholder="Observação para o remetente"
        value={scanned.notes}
        onChange={(event) => onChange({ ...scanned, notes: event.currentTarget.value })}
      />
      <CloseButton aria-label={`Desmarcar ${tube.code}`} onClick={() => onChange(null)} />
    </Group>
  )
}

function TubeRow({ tube, scanned, onChange }: RowProps) {
  const { stored, condition } = tube
  const noted = condition && [formatDate(tube.received_date ?? ''), ARRIVALS[condition], tube.notes]
  return (
    <Table.Tr>
      <Table.Td>
        <TubeName tube={tube} to={stored ? `/registros?registro=${stored.record_id}` : undefined} />
      </Table.Td>
      <Table.Td>{tube.amount ?? 'Não informada'}</Table.Td>
      <Table.Td w="38%">
        {scanned ? (
          <Noting tube={tube} scanned={scanned} onChange={onChange} />
        ) : (
          <Group gap="xs">
            {noted && (
              <Text inherit c={condition === 'missing' ? 'red' : undefined}>
                {noted.filter(Boolean).join(' · ')}
              </Text>
            )}
            {isAwaited(tube) && (
              <Button
                size="compact-xs"
                variant="default"
                aria-label={`Chegou: ${tube.code}`}
                onClick={() => onChange({ condition: 'intact', notes: '' })}
              >
                {noted ? 'Chegou depois' : 'Chegou'}
              </Button>
            )}
          </Group>
        )}
      </Table.Td>
      <Table.Td>
        {stored ? describeLocation(stored) : '—'}
        {stored && stored.code !== tube.code && (
          <Text size="xs" c="dimmed">
            Aqui é {stored.code}
          </Text>
        )}
      </Table.Td>
    </Table.Tr>
  )
}

interface ArrivalsProps {
  pack: PackageDetail
  draft: Draft<Scanned[]>
  onReceived(uuids: string[]): void
}

export function Arrivals({ pack: { uuid, tubes, received_count }, draft, onReceived }: ArrivalsProps) {
  const client = useQueryClient()
  const { initial, save: keep } = draft
  const [noted, setNoted] = useState(initial ?? [])
  const [date, setDate] = useState(() => formatDate(today()))
  useEffect(() => keep(noted), [keep, noted])
  const awaited = new Map(tubes.filter(isAwaited).map((tube) => [tube.uuid, tube]))
  const scanned = new Map(
    noted.flatMap((each) => (awaited.has(each.uuid) ? [[each.uuid, each] as const] : [])),
  )
  const arrived = [...scanned.values()].filter(({ condition }) => condition !== 'missing')
  const unseen = tubes.filter((tube) => tube.condition === null && !scanned.has(tube.uuid))

  function note(tube: string, values: Omit<Scanned, 'uuid'> | null): void {
    setNoted((all) =>
      values && !all.some((each) => each.uuid === tube)
        ? [...all, { ...values, uuid: tube }]
        : all.flatMap((each) => (each.uuid !== tube ? each : values ? { ...values, uuid: tube } : [])),
    )
  }
  const scans = useScans((code) => {
    const tube = findTube(tubes, code)
    const earlier = scanned.get(tube.uuid)
    if (!earlier || earlier.condition === 'missing')
      note(tube.uuid, { condition: 'intact', notes: earlier?.notes ?? '' })
    return `${tube.code} lido.`
  })
  const save = useAction('packages.receive', {
    invalidates: PACKAGE_READS,
    onSuccess(pack, sent) {
      client.setQueryData(['packages.read', { uuid }], pack)
      const recorded = new Set(sent.tubes.flatMap((tube) => (scanned.has(tube.uuid) ? tube.uuid : [])))
      setNoted((all) => all.filter((each) => !recorded.has(each.uuid)))
      // A tube that got another code here needs its new label before it goes in a box.
      if (pack.tubes.some(({ stored, code, uuid }) => recorded.has(uuid) && stored && stored.code !== code))
        return
      onReceived(sent.tubes.flatMap((tube) => (tube.condition === 'missing' ? [] : tube.uuid)))
    },
  })

  async function record(): Promise<void> {
    const message = `${counted(unseen.length, 'tubo não foi lido, e constará', 'tubos não foram lidos, e constarão')} como faltando. O que chegar depois ainda pode ser recebido.`
    if (
      unseen.length > 0 &&
      !(await confirm({ title: 'Faltam tubos', message, confirmLabel: 'Registrar a falta' }))
    )
      return
    const missing = unseen.map((tube) => ({ uuid: tube.uuid, condition: 'missing' as const }))
    save.mutate({ uuid, received_date: date, tubes: [...scanned.values(), ...missing] })
  }

  return (
    <Paper withBorder p="sm">
      <Stack gap="xs">
        {awaited.size > 0 && (
          <Group justify="space-between" align="flex-start" gap="xs">
            <Scans scans={scans} />
            <Group gap="xs">
              <Group gap="xs" component="label" fz="sm">
                Recebido em
                <TextInput w={115} value={date} onChange={(event) => setDate(event.currentTarget.value)} />
              </Group>
              <Button
                disabled={scanned.size + unseen.length === 0 || scans.busy}
                loading={save.isPending}
                onClick={() => void record()}
              >
                Registrar recebimento{arrived.length > 0 && ` de ${counted(arrived.length, 'tubo')}`}
              </Button>
            </Group>
          </Group>
        )}
        <ErrorAlert error={save.error} />
        <Text size="sm" fw={600}>
          {counted(tubes.length, 'tubo')}, {counted(received_count, 'recebido')}
        </Text>
        <Scrolling label="Tubos do pacote" reserved={awaited.size > 0 ? 330 : 280}>
          <DataTable stickyHeader verticalSpacing={3} head={['Tubo', 'Enviado', 'Chegada', 'Onde está']}>
            {tubes.map((tube) => (
              <TubeRow
                key={tube.uuid}
                tube={tube}
                scanned={scanned.get(tube.uuid)}
                onChange={(values) => note(tube.uuid, values)}
              />
            ))}
          </DataTable>
        </Scrolling>
      </Stack>
    </Paper>
  )
}
