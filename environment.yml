# The whole course, answers included. Students get their own environment.yml in the handout.
#   conda env create --file environment.yml
#   conda activate blackjack-teach
#   blackjack lab
name: blackjack-teach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - alembic>=1.13
  - anywidget>=0.9
  - filelock>=3.15
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyter_client>=8.6
  - jupyter_core>=5.7
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - markdown-it-py>=3.0
  - markupsafe>=2.1
  - matplotlib-base>=3.9
  - mdit-py-plugins>=0.4
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbformat>=5.10
  - nbgrader>=0.9.5,<0.10
  - nh3>=0.2.18
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - psutil>=5.9
  - pygments>=2.17
  - python-dateutil>=2.9
  - python-tzdata>=2024.1
  - pyyaml>=6.0
  - rich>=13.7
  - sqlalchemy>=2.1
  - traitlets>=5.14
  - typer>=0.17.5
  - wheel>=0.43
  - xlsxwriter>=3.2
  - pip
  # This also brings chardet, jupyterlab-slideshow, and Numba in the version that suits the computer.
  # On Linux it brings landlock and pyseccomp, which confine students' code. The second uses the
  # system's libseccomp; where there is none, run: conda install libseccomp
  - pip:
      - --editable .
