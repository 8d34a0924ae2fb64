import { SegmentedControl } from '@mantine/core'
import { IconUserPlus } from '@tabler/icons-react'
import { useState } from 'react'
import { type Credentials, type SignUp, signUpQueueSchema } from '../../../electron/domain/admin/schemas.ts'
import { Panel } from '../../ui/page.tsx'
import { Pager } from '../../ui/pager.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { CredentialsDialog } from './credentials-dialog.tsx'
import { ApproveDialog, RefuseDialog } from './decision-dialogs.tsx'
import { SignUpCard } from './sign-up-card.tsx'

type Dialog =
  { kind: 'approve' | 'refuse'; signUp: SignUp } | { kind: 'credentials'; credentials: Credentials }

const QUEUES = [
  { value: 'pending', label: 'Aguardando' },
  { value: 'decided', label: 'Decididas' },
]

export default function SignUpsSection() {
  const [view, setView] = useState({ queue: signUpQueueSchema.parse('pending'), page: 1 })
  const [dialog, setDialog] = useState<Dialog | null>(null)
  const close = () => setDialog(null)
  const signUps = useCall('signUps.list', { ...view, page_size: 20 }, { refetchInterval: 30_000 })
  // Deciding the last request of the last page takes that page away.
  if (signUps.data && view.page > signUps.data.total_pages)
    setView({ ...view, page: signUps.data.total_pages })

  return (
    <Panel
      title="Solicitações de cadastro"
      description="Confira os dois termos assinados antes de aprovar."
      actions={
        <SegmentedControl
          aria-label="Solicitações mostradas"
          data={QUEUES}
          value={view.queue}
          onChange={(queue) => setView({ queue: signUpQueueSchema.parse(queue), page: 1 })}
        />
      }
    >
      <Loaded query={signUps}>
        {({ results, total_pages }) => (
          <>
            {results.length === 0 && (
              <EmptyState
                icon={IconUserPlus}
                title={
                  view.queue === 'pending' ? 'Nenhuma solicitação aguardando' : 'Nenhuma solicitação decidida'
                }
                description="Cada nova solicitação também é avisada na sua caixa de entrada."
              />
            )}
            {results.map((signUp) => (
              <SignUpCard
                key={signUp.id}
                signUp={signUp}
                onApprove={() => setDialog({ kind: 'approve', signUp })}
                onRefuse={() => setDialog({ kind: 'refuse', signUp })}
              />
            ))}
            <Pager total={total_pages} page={view.page} onChange={(page) => setView({ ...view, page })} />
          </>
        )}
      </Loaded>
      {dialog?.kind === 'approve' && (
        <ApproveDialog
          signUp={dialog.signUp}
          onApproved={(credentials) => setDialog({ kind: 'credentials', credentials })}
          onClose={close}
        />
      )}
      {dialog?.kind === 'refuse' && <RefuseDialog signUp={dialog.signUp} onClose={close} />}
      {dialog?.kind === 'credentials' && (
        <CredentialsDialog credentials={dialog.credentials} onClose={close} />
      )}
    </Panel>
  )
}
