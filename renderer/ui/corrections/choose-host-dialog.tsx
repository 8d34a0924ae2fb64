import { Text } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { Host } from '../../../electron/domain/hosts/schemas.ts'
import { FormDialog } from '../form-dialog.tsx'
import { HostChooser } from './host-chooser.tsx'
import { ReasonField } from './reason-field.tsx'

interface ChooseHostDialogProps {
  title: string
  label: string
  submitLabel: string
  except: number
  /** The write that follows the choice. Without one, the choice only leads on, and no reason is asked for. */
  action?: { isPending: boolean; error: unknown }
  onChoose(host: Host & { uuid: string }, reason: string): void
  onClose(): void
  children: ReactNode
}

export function ChooseHostDialog({
  label,
  except,
  action,
  onChoose,
  children,
  ...dialog
}: ChooseHostDialogProps) {
  const [host, setHost] = useState<Host | null>(null)
  const [reason, setReason] = useState('')
  const [tried, setTried] = useState(false)
  return (
    <FormDialog
      {...dialog}
      pending={action?.isPending ?? false}
      error={tried && !host ? 'Escolha um hospedeiro na lista.' : action?.error}
      onSubmit={() => {
        setTried(true)
        if (host?.uuid) onChoose({ ...host, uuid: host.uuid }, reason)
      }}
    >
      <Text size="sm">{children}</Text>
      <HostChooser label={label} except={except} value={host} onChange={setHost} />
      {action && <ReasonField value={reason} onChange={setReason} />}
    </FormDialog>
  )
}
