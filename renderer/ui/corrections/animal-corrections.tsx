import { Button, type ButtonProps, Menu, Text } from '@mantine/core'
import { IconChevronDown } from '@tabler/icons-react'
import { useState } from 'react'
import { useCapability } from '../app-state.ts'
import { FormDialog } from '../form-dialog.tsx'
import { notifySuccess } from '../notify.tsx'
import { useAction } from '../use-call.ts'
import { ChooseHostDialog } from './choose-host-dialog.tsx'
import { MergeDialog } from './merge-dialog.tsx'
import { CORRECTED } from './outdated.ts'
import { ReasonField } from './reason-field.tsx'

interface HostName {
  id: number
  uuid: string
}

function LinkDialog({ host, unlink, onClose }: { host: HostName; unlink: boolean; onClose(): void }) {
  const [reason, setReason] = useState('')
  const link = useAction('corrections.link', {
    invalidates: CORRECTED,
    onSuccess() {
      notifySuccess(unlink ? 'Captura separada.' : 'Recaptura vinculada.')
      onClose()
    },
  })
  return unlink ? (
    <FormDialog
      title="Separar captura"
      submitLabel="Separar"
      pending={link.isPending}
      error={link.error}
      onSubmit={() => link.mutate({ host: host.uuid, same_as: null, reason })}
      onClose={onClose}
    >
      <Text size="sm">Esta captura passa a contar como outro animal, mesmo que tenha a mesma anilha.</Text>
      <ReasonField value={reason} onChange={setReason} data-autofocus />
    </FormDialog>
  ) : (
    <ChooseHostDialog
      title="Vincular recaptura"
      label="Outra captura do mesmo animal"
      submitLabel="Vincular"
      except={host.id}
      action={link}
      onChoose={(other, why) => link.mutate({ host: host.uuid, same_as: other.uuid, reason: why })}
      onClose={onClose}
    >
      As duas capturas continuam a existir, e passam a contar como um só animal, com ou sem anilha.
    </ChooseHostDialog>
  )
}

interface AnimalCorrectionsProps extends ButtonProps {
  host: HostName
  /** Whether the animal has other captures, which this one can be parted from. */
  recaptured: boolean
}

/** For the owner of one capture: merge a duplicate into it, and link or unlink it as a recapture. */
export function AnimalCorrections({ host, recaptured, ...button }: AnimalCorrectionsProps) {
  const [open, setOpen] = useState<'merge' | 'link' | 'unlink' | HostName | null>(null)
  const close = () => setOpen(null)
  if (!useCapability('changes')) return null
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" rightSection={<IconChevronDown size={14} />} {...button}>
            Corrigir
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setOpen('merge')}>Unir a um registro duplicado</Menu.Item>
          <Menu.Item onClick={() => setOpen('link')}>Vincular recaptura</Menu.Item>
          {recaptured && <Menu.Item onClick={() => setOpen('unlink')}>Separar das outras capturas</Menu.Item>}
        </Menu.Dropdown>
      </Menu>
      {open === 'merge' && (
        <ChooseHostDialog
          title="Unir registros"
          label="Registro duplicado"
          submitLabel="Comparar"
          except={host.id}
          onChoose={setOpen}
          onClose={close}
        >
          Para a mesma captura cadastrada duas vezes. Este registro fica, e recebe as amostras do outro. Se o
          animal foi capturado de novo, use Vincular recaptura.
        </ChooseHostDialog>
      )}
      {(open === 'link' || open === 'unlink') && (
        <LinkDialog host={host} unlink={open === 'unlink'} onClose={close} />
      )}
      {open && typeof open === 'object' && <MergeDialog kept={host} merged={open} onClose={close} />}
    </>
  )
}
