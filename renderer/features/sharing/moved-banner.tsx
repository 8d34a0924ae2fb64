import { Button } from '@mantine/core'
import { Link } from 'react-router-dom'
import { useAppState } from '../../ui/app-state.ts'
import { Banner } from '../../ui/banner.tsx'
import { formatInstant } from '../../ui/format.ts'

export default function MovedBanner() {
  const { movedAt } = useAppState().sharing
  if (!movedAt) return null
  return (
    <Banner
      color="red"
      action={
        <Button component={Link} to="/configuracoes" size="compact-sm" variant="default" flex="none">
          Conectar ao novo computador
        </Button>
      }
    >
      O laboratório foi copiado para outro computador em {formatInstant(movedAt)}. Aqui, os registros são só
      para consulta.
    </Banner>
  )
}
