<direct name="direct"/>
