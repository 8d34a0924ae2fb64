import { Button } from '@mantine/core'
import { IconFlask } from '@tabler/icons-react'
import { Link, Navigate } from 'react-router-dom'
import { Page } from '../../ui/page.tsx'
import { LoadingState } from '../../ui/states.tsx'
import { DepositFlow } from './deposit-flow.tsx'
import { DraftsButton } from './drafts-button.tsx'
import { useWorkstation } from '../../ui/form/workstation-store.ts'
import { useExtras } from '../../ui/form/use-extras.ts'
import { testRunLink } from '../../ui/deposit-links.ts'
import { OpenSavedButton } from './open-saved-button.tsx'
import { useDepositPlace } from './use-deposit-place.ts'

export default function DepositPage() {
  const place = useDepositPlace()
  const extras = useExtras()
  const ready = useWorkstation((state) => state.ready)
  if (place.editId) return <Navigate to={`/registros?edit=${place.editId}`} replace />
  return (
    <Page
      title="Depósito"
      width={1480}
      actions={
        <>
          <OpenSavedButton />
          {extras && (
            <Button
              component={Link}
              to={testRunLink()}
              size="xs"
              variant="default"
              leftSection={<IconFlask size={16} />}
            >
              Corrida de testes
            </Button>
          )}
          <DraftsButton />
        </>
      }
    >
      {ready ? <DepositFlow key={place.flow} place={place} /> : <LoadingState />}
    </Page>
  )
}
