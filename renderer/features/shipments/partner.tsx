/* On a shipment's page: the files for the recipient, and what the recipient sent back. */
import { Badge, Button, Group, Menu, Table, Text } from '@mantine/core'
import { IconChevronDown } from '@tabler/icons-react'
import { useQueryClient } from '@tanstack/react-query'
import { useState } from 'react'
import { counted } from '../../../electron/domain/counts.ts'
import {
  type PartnerResult,
  type ShipmentReply,
  VERDICTS,
} from '../../../electron/domain/packages/schemas.ts'
import type { Shipment } from '../../../electron/domain/shipments/schemas.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction, useInvalidate } from '../../ui/use-call.ts'
import { FileDialog, type SavedFile } from './file-dialog.tsx'
import { PACKAGE_READS } from './links.ts'
import { RESULT_HEAD, ResultCells, Scrolling } from './parts.tsx'

export function PartnerMenu({ shipment }: { shipment: Shipment }) {
  const [file, setFile] = useState<SavedFile | null>(null)
  const open = useAction('packageFiles.openReply', {
    invalidates: ['packages.', 'shipments.'],
    onSuccess: (opened) =>
      opened &&
      notifySuccess(
        opened.news === 'same'
          ? 'Esta resposta já tinha sido aberta. Nada foi acrescentado.'
          : 'Resposta aberta.',
      ),
    onError: (error) => notifyError(error),
  })
  return (
    <>
      <Menu position="bottom-end" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button variant="default" loading={open.isPending} rightSection={<IconChevronDown size={14} />}>
            Pacote e resposta
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setFile('package')}>Salvar o pacote…</Menu.Item>
          <Menu.Item onClick={() => setFile('workbook')}>Salvar planilha para resultados…</Menu.Item>
          <Menu.Item onClick={() => open.mutate({ uuid: shipment.uuid })}>
            Abrir a resposta ou a planilha…
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {file && (
        <FileDialog
          file={file}
          of={shipment}
          lab={file === 'workbook' ? shipment.recipient : null}
          onClose={() => setFile(null)}
        />
      )}
    </>
  )
}

export function PartnerResults({ uuid, reply: { lab, results } }: { uuid: string; reply: ShipmentReply }) {
  const client = useQueryClient()
  const invalidate = useInvalidate()
  const review = useAction('packages.review', {
    invalidates: PACKAGE_READS,
    onSuccess: (reply) => client.setQueryData(['packages.reply', { uuid }], reply),
    onError: () => invalidate('packages.reply'),
  })
  const decide = (chosen: PartnerResult[], accept: boolean) => () =>
    review.mutate({
      uuid,
      results: chosen.map((result) => ({ uuid: result.uuid, version: result.version, accept })),
    })
  const pending = results.filter(({ decision }) => decision === 'pending')
  const choice = (result: PartnerResult, accept: boolean, label: string) => (
    <Button
      size="compact-xs"
      variant="default"
      aria-label={`${label}: ${result.pathogen}, ${result.code}`}
      disabled={review.isPending}
      onClick={decide([result], accept)}
    >
      {label}
    </Button>
  )
  return (
    <Panel
      title={`Resultados de ${lab}`}
      description={
        pending.length > 0
          ? `${counted(pending.length, 'resultado espera', 'resultados esperam')} a sua revisão. Nenhum conta antes de ser aceito.`
          : 'Todos foram revisados. Os aceitos estão nas amostras, em nome desse laboratório.'
      }
      actions={
        pending.length > 0 && (
          <Button loading={review.isPending} onClick={decide(pending, true)}>
            Aceitar {counted(pending.length, 'resultado')}
          </Button>
        )
      }
    >
      <ErrorAlert error={review.error} />
      <Scrolling label="Lista dos resultados do destinatário" reserved={400}>
        <DataTable stickyHeader verticalSpacing={3} head={[...RESULT_HEAD, { label: 'Revisão', w: 190 }]}>
          {results.map((result) => (
            <Table.Tr key={result.uuid}>
              <ResultCells result={result}>
                <Text size="xs" fw={600}>
                  {result.effect ?? (result.withdrawn && 'O parceiro retirou este resultado.')}
                </Text>
              </ResultCells>
              <Table.Td>
                <Group gap={6} wrap="nowrap">
                  {result.decision !== 'pending' && (
                    <Badge color={result.decision === 'accepted' ? 'forest' : 'gray'}>
                      {result.withdrawn
                        ? result.decision === 'accepted'
                          ? 'Excluído'
                          : 'Mantido'
                        : VERDICTS[result.decision]}
                    </Badge>
                  )}
                  {result.decision !== 'accepted' && choice(result, true, 'Aceitar')}
                  {result.decision === 'pending' && choice(result, false, 'Recusar')}
                </Group>
              </Table.Td>
            </Table.Tr>
          ))}
        </DataTable>
      </Scrolling>
    </Panel>
  )
}
