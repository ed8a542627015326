name: blackjack
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python$python
$dependencies
  - pip
  - pip:
      - ./$wheel
