import { Button } from '@mantine/core'
import { IconArrowLeft, IconPlus } from '@tabler/icons-react'
import { useEffect } from 'react'
import { Link, useLocation, useParams } from 'react-router-dom'
import { animalSummary } from '../../../electron/domain/animals/describe.ts'
import { type Animal, animalParams, namedHost } from '../../../electron/domain/animals/schemas.ts'
import { hasStatus } from '../../../electron/domain/app-error.ts'
import { Page } from '../../ui/page.tsx'
import { EmptyState, ErrorAlert, ErrorState, LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { ScannedAliquot } from '../../ui/use-scan.ts'
import { ReportButton } from '../result-reports/report-button.tsx'
import { CapturePanel } from './capture-panel.tsx'
import { EditButton, Editors } from './editors.tsx'
import { Overview } from './overview.tsx'
import { PrintMenu } from './print-menu.tsx'
import { NewRecapture } from './new-recapture.tsx'

function BackToList() {
  return (
    <Button component={Link} to="/registros" variant="default" leftSection={<IconArrowLeft size={16} />}>
      Voltar à lista
    </Button>
  )
}

function AnimalView({ animal, error }: { animal: Animal; error: unknown }) {
  const host = namedHost(animal)
  const { search, key } = useLocation()
  const query = new URLSearchParams(search)
  const [sampleId, tubeId] = [Number(query.get('amostra')), Number(query.get('tubo'))]

  // A frame later, as the shell scrolls each new page to its top.
  useEffect(() => {
    // Whoever scanned a tube is holding it, and wants its line.
    const frame = requestAnimationFrame(() =>
      document.querySelector('[data-scanned]')?.scrollIntoView({ block: 'center' }),
    )
    return () => cancelAnimationFrame(frame)
  }, [key])

  return (
    <Editors>
      <Page
        width={1560}
        title={
          <>
            {host.other_catalog_numbers ?? host.catalog_number} · <em>{host.scientific_name}</em>
          </>
        }
        description={animalSummary(animal, host)}
        actions={
          <>
            <BackToList />
            <PrintMenu uuid={animal.uuid} />
            {animal.captures.some((capture) => capture.host.is_owner) && (
              <ReportButton animal={animal.uuid} />
            )}
            <EditButton editor="recapture" size="sm" variant="filled" leftSection={<IconPlus size={16} />}>
              Nova recaptura
            </EditButton>
          </>
        }
      >
        <ErrorAlert error={error} title="Esta página pode estar desatualizada" />
        <NewRecapture animal={animal} host={host} />
        <Overview captures={animal.captures} />
        <ScannedAliquot value={tubeId}>
          {animal.captures.map((capture, index) => (
            <CapturePanel
              key={capture.host.id}
              capture={capture}
              index={index}
              recaptured={animal.captures.length > 1}
              sampleId={sampleId}
            />
          ))}
        </ScannedAliquot>
      </Page>
    </Editors>
  )
}

export default function AnimalPage() {
  const uuid = animalParams.safeParse(useParams()).data?.uuid ?? ''
  // Nothing is kept between visits: a tube's former place must not show, even for a moment.
  const { data, error, refetch } = useCall('records.animal', { uuid }, { enabled: uuid !== '', gcTime: 0 })
  if (!uuid || hasStatus(error, 404)) {
    return (
      <Page title="Animal">
        <EmptyState
          title="Animal não encontrado"
          description="Ele pode ter sido removido, ou estar na lixeira."
        >
          <BackToList />
        </EmptyState>
      </Page>
    )
  }
  if (data) return <AnimalView key={uuid} animal={data} error={error} />
  return error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />
}
