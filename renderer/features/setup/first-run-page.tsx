import { useNavigate } from 'react-router-dom'
import { StandalonePage } from '../../ui/page.tsx'
import { BringLabButton } from '../backups/bring-lab-button.tsx'
import { ConnectionForm } from './connection-form.tsx'

export default function FirstRunPage() {
  const navigate = useNavigate()
  return (
    <StandalonePage
      width={580}
      title="Boas-vindas ao BIONABIO"
      description="Onde ficam os dados? Você pode mudar depois, em Configurações."
    >
      <ConnectionForm submitLabel="Continuar" onDone={() => navigate('/login')} />
      <BringLabButton />
    </StandalonePage>
  )
}
