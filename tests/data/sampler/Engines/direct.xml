<?xml version="1.0"?>
<direct name="Direct"/>
