import { Button, type ButtonProps } from '@mantine/core'
import { Link } from 'react-router-dom'
import { newReportLink, type ReportSubject } from '../../../electron/domain/result-reports/schemas.ts'
import { useCapability } from '../../ui/app-state.ts'

/** Starts a result report on an animal, some records or a run. */
export function ReportButton({ size, ...subject }: ReportSubject & Pick<ButtonProps, 'size'>) {
  if (!useCapability('result-reports')) return null
  return (
    <Button component={Link} to={newReportLink(subject)} size={size} variant="default">
      Emitir laudo
    </Button>
  )
}
