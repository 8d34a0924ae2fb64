import { Button, SimpleGrid } from '@mantine/core'
import { Link } from 'react-router-dom'
import { Page } from '../../ui/page.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { CopyFilePanel, CopyPanel } from './copy-panels.tsx'
import { CopiesPanel, LabFilePanel, TakePanel } from './lab-panels.tsx'
import { DISPUTES_PAGE } from './wording.ts'

export default function FieldPage() {
  const status = useCall('sync.status', undefined)
  const disputes = (
    <Button component={Link} to={DISPUTES_PAGE} variant="default">
      Divergências{status.data?.conflicts ? ` (${status.data.conflicts})` : ''}
    </Button>
  )
  return (
    <Page title="Trabalho de campo" actions={disputes} width={status.data?.copy ? 1240 : 940}>
      <Loaded query={status}>
        {({ copy }) =>
          copy ? (
            <SimpleGrid cols={{ base: 1, md: 2 }} spacing="sm">
              <CopyPanel copy={copy} />
              <CopyFilePanel />
            </SimpleGrid>
          ) : (
            <>
              <TakePanel />
              <CopiesPanel />
              <LabFilePanel />
            </>
          )
        }
      </Loaded>
    </Page>
  )
}
