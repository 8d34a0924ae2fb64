import { Checkbox, Modal, Stack } from '@mantine/core'
import { useState } from 'react'
import { PAPERS, papersOf } from '../../../electron/domain/shipments/documents.ts'
import type { ShipmentDetail } from '../../../electron/domain/shipments/schemas.ts'
import { call } from '../../ui/call.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { useAction } from '../../ui/use-call.ts'
import { PrintButtons } from '../labels/print-buttons.tsx'
import { DetailsFields, detailsOf, useDetailsForm } from './details-fields.tsx'
import { SHIPMENT_READS } from './links.ts'

interface Props {
  shipment: ShipmentDetail
  onClose(): void
}

export function PrintDialog({ shipment, onClose }: Props) {
  const offered = papersOf(shipment)
  const [chosen, setChosen] = useState<string[]>(offered)
  const papers = offered.filter((paper) => chosen.includes(paper))
  return (
    <Modal opened title="Documentos da remessa" onClose={onClose}>
      <Stack gap="sm">
        <Checkbox.Group label="O que imprimir, em A4" value={chosen} onChange={setChosen}>
          {offered.map((paper) => (
            <Checkbox key={paper} mt="xs" value={paper} label={PAPERS[paper]} />
          ))}
        </Checkbox.Group>
        <PrintButtons
          disabled={papers.length === 0}
          print={(output) => call('shipments.print', { uuid: shipment.uuid, papers, output })}
          onClose={onClose}
        />
      </Stack>
    </Modal>
  )
}

export function EditDialog({ shipment, onClose }: Props) {
  const form = useDetailsForm(shipment)
  const [{ uuid, version }] = useState(shipment)
  const save = useAction('shipments.act', {
    invalidates: SHIPMENT_READS,
    onSuccess: onClose,
    onError: (error) => form.setErrors(fieldErrors(error)),
  })
  return (
    <FormDialog
      title="Editar a remessa"
      submitLabel="Salvar"
      pending={save.isPending}
      error={save.error?.fields ? null : save.error}
      onClose={onClose}
      onSubmit={form.onSubmit(() => save.mutate({ ...detailsOf(form), action: 'edit', uuid, version }))}
    >
      <DetailsFields form={form} />
    </FormDialog>
  )
}
