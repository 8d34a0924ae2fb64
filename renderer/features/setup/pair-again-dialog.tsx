import { Text } from '@mantine/core'
import { useState } from 'react'
import { useAppState } from '../../ui/app-state.ts'
import { FormDialog } from '../../ui/form-dialog.tsx'
import { PairingFields } from './pairing-fields.tsx'
import { usePairing } from './use-pairing.ts'

/** For a lab that has another key, or that is at an address where no search finds it. */
export default function PairAgainDialog({ onClose }: { onClose(): void }) {
  const { lab, trouble } = useAppState().connection
  const [otherKey] = useState(trouble?.kind === 'other-key')
  const pairing = usePairing({
    looking: true,
    initialCode: otherKey ? '' : lab?.pairingCode,
    onPaired: onClose,
  })
  return (
    <FormDialog
      title={otherKey ? 'Parear de novo' : 'Informar outro endereço'}
      submitLabel="Conectar"
      pending={pairing.action.isPending}
      error={null}
      onSubmit={pairing.submit}
      onClose={onClose}
    >
      <Text size="sm">
        {otherKey
          ? 'Leia o novo código na tela do computador que guarda os dados. Depois, cada pessoa entra de novo, e encontra os seus rascunhos.'
          : 'Se os dados continuam com a mesma chave, o código não muda, e a sua sessão continua aberta.'}
      </Text>
      <PairingFields pairing={pairing} />
    </FormDialog>
  )
}
