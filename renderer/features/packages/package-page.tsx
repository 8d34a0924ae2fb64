import { Alert, Button, Group, Table, Text } from '@mantine/core'
import { useState } from 'react'
import { Link, useParams } from 'react-router-dom'
import { joined } from '../../../electron/domain/animals/describe.ts'
import { counted } from '../../../electron/domain/counts.ts'
import type { PackageDetail, PackageTube } from '../../../electron/domain/packages/schemas.ts'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { SHIPMENT_KINDS } from '../../../electron/domain/shipments/schemas.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { Page, Panel } from '../../ui/page.tsx'
import { Loaded, LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useDraft } from '../../ui/use-draft.ts'
import { FileDialog } from '../shipments/file-dialog.tsx'
import { asPicked, NEW_SHIPMENT } from '../shipments/links.ts'
import { RESULT_HEAD, ResultCells, Scrolling } from '../shipments/parts.tsx'
import MoveDialog from '../tubes/move-dialog.tsx'
import { TubeLabels } from '../tubes/tube-labels.tsx'
import { Arrivals, scannedSchema } from './arrivals.tsx'
import { ArrivalBadges } from './badges.tsx'

/** The tubes that are in this laboratory now. */
function atHand(tubes: readonly PackageTube[]) {
  return tubes.flatMap(({ stored }) =>
    stored?.id && stored.is_owner && (stored.tube_status ?? 'armazenado') === 'armazenado'
      ? { ...stored, id: stored.id }
      : [],
  )
}

function Results({ pack: { results, lab } }: { pack: PackageDetail }) {
  return (
    <Panel
      title="Seus resultados"
      description={`Os testes feitos aqui nestes tubos e nos derivados deles. Vão para ${lab} em Salvar resposta.`}
    >
      <Scrolling label="Lista dos seus resultados" reserved={300}>
        <DataTable stickyHeader verticalSpacing={3} head={RESULT_HEAD}>
          {results.map((result, index) => (
            <Table.Tr key={index}>
              <ResultCells result={result} />
            </Table.Tr>
          ))}
        </DataTable>
      </Scrolling>
    </Panel>
  )
}

function PackageView({ pack }: { pack: PackageDetail }) {
  const { uuid, tubes, lab, results } = pack
  const draft = useDraft(`packages.${uuid}`, scannedSchema)
  const [dialog, setDialog] = useState<'reply' | 'labels' | null>(null)
  /** The UUIDs of the tubes to put in a box. */
  const [placing, setPlacing] = useState<string[]>([])
  const unboxed = tubes.filter((tube) => atHand([tube]).some(({ box }) => !box))
  const toPlace = atHand(placing.flatMap((wanted) => unboxed.filter((tube) => tube.uuid === wanted)))
  const relabelled = atHand(tubes.filter(({ stored, code }) => stored?.code !== code))
  const here = atHand(tubes)
  return (
    <Page
      title={`Remessa ${pack.code}`}
      description={`${SHIPMENT_KINDS[pack.kind]} de ${lab} para ${pack.recipient}`}
      actions={
        <>
          {here.length > 0 && (
            <Button
              variant="default"
              component={Link}
              to={NEW_SHIPMENT}
              state={{ tubes: here.map(asPicked), returnTo: lab }}
            >
              Devolver os tubos
            </Button>
          )}
          {unboxed.length > 0 && (
            <Button variant="default" onClick={() => setPlacing(unboxed.map((tube) => tube.uuid))}>
              Guardar os tubos
            </Button>
          )}
          {pack.received_count + pack.missing_count > 0 && (
            <Button onClick={() => setDialog('reply')}>Salvar resposta</Button>
          )}
        </>
      }
    >
      <Group gap="sm">
        <ArrivalBadges pack={pack} />
        <Text size="sm">
          {joined(
            pack.sender && `Remetente: ${pack.sender}`,
            pack.sent_date && `Enviada em ${formatDate(pack.sent_date)}`,
            pack.return_due_date && `Devolução prevista para ${formatDate(pack.return_due_date)}`,
          )}
        </Text>
      </Group>
      {relabelled.length > 0 && (
        <Alert color="orange" p="xs">
          <Group justify="space-between" gap="xs">
            {counted(relabelled.length, 'tubo tem', 'tubos têm')} outro código neste laboratório. Troque as
            etiquetas antes de guardar.
            <Button size="xs" variant="default" onClick={() => setDialog('labels')}>
              Imprimir as etiquetas
            </Button>
          </Group>
        </Alert>
      )}
      {pack.held_results > 0 && (
        <Alert color="blue" p="xs">
          O pacote traz {counted(pack.held_results, 'resultado')} de tubos que você enviou. Esses só entram
          pela resposta à sua remessa, depois da sua revisão: peça-a a {lab}.
        </Alert>
      )}
      {draft.ready ? (
        <Arrivals pack={pack} draft={draft} onReceived={setPlacing} />
      ) : (
        <LoadingState height={200} />
      )}
      {results.length > 0 && <Results pack={pack} />}
      {toPlace.length > 0 && <MoveDialog tubes={toPlace} onClose={() => setPlacing([])} />}
      {dialog === 'labels' && <TubeLabels tubes={relabelled} onClose={() => setDialog(null)} />}
      {dialog === 'reply' && (
        <FileDialog
          file="reply"
          of={pack}
          lab={pack.own_lab}
          resultCount={results.length}
          onClose={() => setDialog(null)}
        />
      )}
    </Page>
  )
}

export default function PackagePage() {
  const { uuid = '' } = useParams()
  return (
    <Loaded query={useCall('packages.read', { uuid }, { gcTime: 0 })} height={400}>
      {(pack) => <PackageView key={uuid} pack={pack} />}
    </Loaded>
  )
}
