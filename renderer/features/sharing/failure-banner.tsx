import { Button } from '@mantine/core'
import { Link, useMatch } from 'react-router-dom'
import { Banner } from '../../ui/banner.tsx'

const PAGE = '/administracao/rede'

export default function FailureBanner() {
  if (useMatch(PAGE)) return null
  return (
    <Banner
      action={
        <Button component={Link} to={PAGE} size="compact-sm" variant="default">
          Ver o motivo
        </Button>
      }
    >
      O compartilhamento está ligado, mas este aplicativo não está atendendo os outros computadores.
    </Banner>
  )
}
