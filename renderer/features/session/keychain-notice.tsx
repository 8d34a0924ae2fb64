import { CloseButton } from '@mantine/core'
import { useState } from 'react'
import { Banner } from '../../ui/banner.tsx'

export function KeychainNotice() {
  const [dismissed, setDismissed] = useState(false)
  if (dismissed) return null
  return (
    <Banner color="blue" action={<CloseButton size="sm" onClick={() => setDismissed(true)} />}>
      O chaveiro do sistema não está disponível. A sessão fica apenas na memória, e será preciso entrar de
      novo ao reabrir o aplicativo.
    </Banner>
  )
}
