import sys

from imblearn_core.extra import require_extra

if __name__ == "__main__":
    try:
        require_extra()
    except ModuleNotFoundError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)

    from imblearn_core.cli import main

    sys.exit(main())
