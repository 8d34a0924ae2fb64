import { Button, Group } from '@mantine/core'
import { lazy, Suspense, useState } from 'react'
import { Banner } from '../../ui/banner.tsx'
import { useOffer } from './use-offer.ts'

const BringDialog = lazy(() => import('./bring-dialog.tsx'))

export default function OfferBanner() {
  const offer = useOffer()
  const [bringing, setBringing] = useState(false)
  return (
    <>
      {offer.isOpen && (
        <Banner
          color="blue"
          action={
            <Group gap="xs" wrap="nowrap" flex="none">
              <Button size="compact-xs" onClick={() => setBringing(true)}>
                Trazer os registros
              </Button>
              <Button size="compact-xs" variant="default" onClick={offer.settle}>
                Dispensar
              </Button>
            </Group>
          }
        >
          <b>Este computador tem registros próprios,</b> de antes da conexão. Você pode trazê-los para o
          laboratório agora, ou depois, em Configurações.
        </Banner>
      )}
      <Suspense>{bringing && <BringDialog onClose={() => setBringing(false)} />}</Suspense>
    </>
  )
}
