import { Button, Group } from '@mantine/core'
import { useState } from 'react'
import { Link, useParams } from 'react-router-dom'
import { joined } from '../../../electron/domain/animals/describe.ts'
import { describeSettlement, FINDINGS_PAGE } from '../../../electron/domain/duties/findings.ts'
import { animalLink } from '../../ui/animal-link.ts'
import { formatInstant } from '../../ui/format.ts'
import { Page } from '../../ui/page.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { DocumentButtons } from '../documents/document-buttons.tsx'
import { DocumentView } from '../documents/document-view.tsx'
import { FindingBadge, FindingButtons } from './finding-parts.tsx'
import { SettleDialog, type Settling } from './settle-dialog.tsx'

export default function FindingPage() {
  const { uuid = '' } = useParams()
  const [settling, setSettling] = useState<Settling | null>(null)
  return (
    <Loaded query={useCall('findings.read', { uuid }, { gcTime: 0 })}>
      {({ document, ...finding }) => (
        <Page
          width={1100}
          title="Achado notificável"
          description={
            <>
              <FindingBadge finding={finding} />{' '}
              {joined(
                describeSettlement(finding),
                finding.settled_at
                  ? `registrado por ${finding.settled_by} em ${formatInstant(finding.settled_at)}`
                  : `Avisado em ${formatInstant(finding.created_at)}`,
              )}
            </>
          }
          actions={<FindingButtons finding={finding} onChoose={setSettling} />}
        >
          <Group gap="xs">
            <Button variant="default" component={Link} to={FINDINGS_PAGE}>
              Todos os achados
            </Button>
            {finding.host_uuid && (
              <Button variant="default" component={Link} to={animalLink(finding.host_uuid)}>
                Ver animal
              </Button>
            )}
            <Group gap="xs" ml="auto">
              <DocumentButtons source={{ kind: 'finding', uuid }} />
            </Group>
          </Group>
          <DocumentView document={document} />
          {settling && <SettleDialog {...settling} onClose={() => setSettling(null)} />}
        </Page>
      )}
    </Loaded>
  )
}
