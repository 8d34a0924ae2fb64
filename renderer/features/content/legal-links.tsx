import { Anchor } from '@mantine/core'
import { Link } from 'react-router-dom'

const LINKS = { '/termos': 'Termos de Uso', '/privacidade': 'Política de Privacidade' }

export function LegalLinks() {
  return Object.entries(LINKS).map(([to, label]) => (
    <Anchor key={to} component={Link} to={to} size="xs" underline="hover">
      {label}
    </Anchor>
  ))
}
