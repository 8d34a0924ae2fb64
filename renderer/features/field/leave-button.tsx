import { Button } from '@mantine/core'
import { call } from '../../ui/call.ts'
import { notifyError } from '../../ui/notify.tsx'

/** For a copy that does not open. */
export default function LeaveButton() {
  return (
    <Button variant="default" w="fit-content" onClick={() => void call('field.leave').catch(notifyError)}>
      Guardar a cópia de campo e voltar ao laboratório
    </Button>
  )
}
